#pragma once

#include "hub/PromptStore.h"
#include "hub/Timing.h"
#include "ports/RequestOwner.h"

#include <QObject>
#include <QSet>

namespace cr {

class Inbox;

/// The prompts that are not yet delivered: their order, their state on disk, and the questions about them
/// that go to the inbox. PromptSender moves them along.
class PromptQueue : public QObject, public RequestOwner
{
    Q_OBJECT

public:
    PromptQueue(Database &database, Inbox &inbox, Clock clock);

    /// Loads what an earlier run left.
    Result<> restore();

    const QList<Prompt> &prompts() const { return m_prompts; }
    std::optional<Prompt> find(const QString &commandId) const;
    /// Nothing while the prompt is under way.
    static std::optional<Outcome> outcomeOf(const Prompt &prompt);

    /// Stores a new prompt. It is accepted only if this succeeds.
    Result<> accept(const Command &command, const SendPrompt &content);
    /// Changes a prompt in memory only, for what a restart works out again.
    void update(Prompt prompt);
    /// Changes a prompt on disk and, if that worked, in memory.
    Result<> save(const Prompt &prompt);
    /// Makes a prompt wait for the user's word. That is stored, since a restart may not show the cause.
    void hold(Prompt prompt, const QString &cause);
    /// Ends a prompt as failed or unknown. It stays listed until the user has it back. If that cannot be
    /// stored, one that was waiting is held instead.
    void handBack(Prompt prompt, Prompt::State state, const QString &reason);
    /// Ends a prompt, with nothing left to hand back.
    void drop(const Prompt &prompt, const Outcome &outcome);
    Result<> discard(const QString &commandId);

    /// Keeps a desktop draft on disk, unlisted, while a prompt takes its place. A crash lists it.
    Result<Prompt> keepDraft(const QString &chatId, const QString &text);
    /// Forgets a kept draft that is back in the input, or lists one that is not.
    void releaseDraft(const Prompt &draft, bool isBack);

    void answer(const Request &request, const Action &action, const QString &typed,
                ActionCallback acted) override;

signals:
    void changed();
    void waiting(const QString &commandId, const cr::Outcome &outcome);
    void settled(const cr::Prompt &prompt, const cr::Outcome &outcome);

private:
    Result<> steer(const QString &commandId);
    Result<> sendAnyway(const Request &request);
    void unlist(const QString &commandId);
    void publish();

    PromptStore m_store;
    Inbox &m_inbox;
    Clock m_clock;
    QList<Prompt> m_prompts;
    QSet<QString> m_chatsAsking;
};

} // namespace cr
