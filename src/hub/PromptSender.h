#pragma once

#include "hub/PromptQueue.h"
#include "ports/ChatSource.h"

#include <QTimer>

namespace cr {

class Confirmations;
class Lanes;
class Roster;

/// Hands queued prompts to their sources, in order within each chat, and never twice.
class PromptSender : public QObject
{
public:
    PromptSender(PromptQueue &queue, const Roster &roster, Lanes &lanes, Confirmations &confirmations,
                 Timing timing);

    /// Looks for the prompts that an earlier run may have sent.
    void recover();

    void holdPromptsOfDevices(bool hold) { m_holdsDevices = hold; }
    void holdPromptsFor(const QSet<QString> &chatIds) { m_heldChats = chatIds; }

private:
    struct Attempt {
        QString commandId;
        QString lane;
        bool holdsLane = true;
        std::optional<Prompt> keptDraft;
        bool isReported = false;
    };

    bool isOnHold(const Prompt &prompt) const
    {
        return (m_holdsDevices && !prompt.actorId.isEmpty()) || m_heldChats.contains(prompt.chatId);
    }
    void sendWhatCanGo();
    void retryPostponed();
    void advance(Prompt prompt, bool followsAnother);
    QString reasonToYield(const Prompt &prompt) const;
    void startAttempt(const Prompt &prompt, const QString &lane);
    bool begin(Attempt &attempt, const QString &draft);
    void finish(Attempt &attempt, const PromptAttempt &result);
    void postpone(Prompt prompt, const PromptAttempt &result);
    void takeReport(const QString &commandId, Delivery delivery);
    void releaseLane(Attempt &attempt);
    void watchForArrival(const QString &commandId);
    void holdTwinsOf(const Prompt &missing);
    void followMerge(const QString &provisionalId, const QString &chatId);

    PromptQueue &m_queue;
    const Roster &m_roster;
    Lanes &m_lanes;
    Confirmations &m_confirmations;
    Timing m_timing;
    QHash<QString, QString> m_typingIn; ///< By lane, the prompt that has the keyboard focus there.
    QTimer m_soon;
    QTimer m_retry;
    QSet<QString> m_heldChats;
    bool m_holdsDevices = false;
};

} // namespace cr
