#pragma once

#include "hub/ActionRunner.h"
#include "hub/Confirmations.h"
#include "hub/EventLog.h"
#include "hub/Lanes.h"
#include "hub/OutcomeStore.h"
#include "hub/PromptSender.h"

namespace cr {

namespace code {
inline constexpr char paused[] = "paused";
}

Error remoteIsPaused();
Error missingChat(const QString &chatId);

/// Takes every command, carries each out at most once, and says what became of it.
class Outbox : public QObject
{
    Q_OBJECT

public:
    Outbox(Database &database, const Roster &roster, Inbox &inbox, EventLog &events, const Timing &timing);

    /// Picks up the prompts that an earlier run left.
    Result<> restore();

    /// outcome() follows, perhaps before this returns. For an id seen before it only repeats the outcome.
    void submit(Command command);
    /// False if no such command was ever taken. Otherwise outcome() follows, now or when there is one.
    bool repeatIfKnown(const QString &commandId);

    /// Hands back, unsent, the waiting prompts of a device that is no longer trusted.
    void withdrawPromptsOf(const QString &actorId);

    /// The same for the prompts that wait for one chat.
    void withdrawPromptsFor(const QString &chatId, const QString &reason);
    /// Prompts for these chats wait, and no others do.
    void holdPromptsFor(const QSet<QString> &chatIds) { m_sender.holdPromptsFor(chatIds); }

    /// While paused, a device's commands are refused and its earlier prompts wait. The desk's go through.
    void setRemotePaused(bool isPaused);
    bool isRemotePaused() const { return m_isRemotePaused; }

    QList<OutboxEntry> entries() const;

signals:
    /// Comes again when a prompt that waited goes, or when an effect is late.
    void outcome(const QString &commandId, const cr::Outcome &outcome);
    /// The effect of `event` on the request that it names has been seen.
    void answered(const cr::Event &event);
    void entriesChanged();
    void pauseChanged();

private:
    /// An ApproveAll, which is settled by its answers.
    struct Batch {
        QStringList unsettledIds;
        std::optional<Outcome> firstFailure;
    };

    void withdrawWhere(const std::function<bool(const Prompt &)> &matches, const QString &reason);
    Result<> start(const Command &command, const SendPrompt &prompt);
    Result<> start(const Command &command, const Answer &answer);
    Result<> start(const Command &command, const ApproveAll &all);
    Result<> start(const Command &command, const Operation &operation);
    Result<> start(const Command &command, const DiscardPrompt &discard);
    bool isPausedFor(const QString &actorId) const { return m_isRemotePaused && !actorId.isEmpty(); }
    Result<> enqueue(PendingAction click, const QString &actorId);
    void settleBatches(const QString &commandId, const Outcome &result);
    void settle(const QString &commandId, const Outcome &result, Event event);

    const Roster &m_roster;
    const Inbox &m_inbox;
    EventLog &m_events;
    OutcomeStore m_outcomes;
    Lanes m_lanes;
    Confirmations m_confirmations;
    PromptQueue m_prompts;
    PromptSender m_sender;
    ActionRunner m_actions;
    QHash<QString, Batch> m_batches;
    bool m_isRemotePaused = false;
};

} // namespace cr
