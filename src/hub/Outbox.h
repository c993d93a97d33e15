#pragma once

#include "hub/ActionRunner.h"
#include "hub/Completions.h"
#include "hub/Confirmations.h"
#include "hub/EventLog.h"
#include "hub/Lanes.h"
#include "hub/OutcomeStore.h"
#include "hub/PromptSender.h"

namespace cr {

Error remoteIsPaused();
Error missingChat(const QString &chatId);

/// Takes every command, carries each out at most once, and says what became of it.
class Outbox : public QObject
{
    Q_OBJECT

public:
    Outbox(Database &database, const Roster &roster, Inbox &inbox, EventLog &events, OutcomeStore &outcomes,
           const Timing &timing);

    /// Picks up the prompts that an earlier run left.
    Result<> restore();

    /// A command that is refused, or whose id has failed for good before, gives its error here and calls
    /// nothing. Otherwise `done` gets its first outcome and `changed` each later one, from the event loop and
    /// for as long as `context` lives. An id that was seen before is not carried out again.
    Result<> submit(Command command, QObject *context = nullptr, const OutcomeCallback &done = {},
                    const OutcomeCallback &changed = {});
    /// For one step of several: `done` gets a refusal too, also from the event loop.
    void submitStep(const Command &command, QObject *context, const OutcomeCallback &done,
                    const OutcomeCallback &changed = {});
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
    bool isPausedFor(const Actor &actor) const { return m_isRemotePaused && actor.kind != Actor::Kind::Desk; }

    QList<OutboxEntry> entries() const;

signals:
    /// For those who follow commands of an earlier run too. It comes again when a prompt that waited goes, or
    /// when an effect is late.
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

    /// So that a tap on a request that has just gone can be told who answered it.
    struct TappedRequest {
        QString commandId;
        QList<Action> actions;
        std::optional<Event> answer; ///< Once it is confirmed.
    };

    Error whyStale(const QString &handle) const;
    bool isUnderWay(const QString &commandId) const;
    std::optional<Outcome> knownOutcomeOf(const QString &commandId) const;
    void withdrawWhere(const std::function<bool(const Prompt &)> &matches, const QString &reason);
    Result<> start(const Command &command, const SendPrompt &prompt);
    Result<> start(const Command &command, const Answer &answer);
    Result<> start(const Command &command, const ApproveAll &all);
    Result<> start(const Command &command, const ChatControl &operation);
    Result<> start(const Command &command, const DiscardPrompt &discard);
    Result<> enqueue(PendingAction click, const Actor &actor);
    void settleBatches(const QString &commandId, const Outcome &result);
    void settle(const QString &commandId, const Outcome &result, Event event);

    const Roster &m_roster;
    const Inbox &m_inbox;
    EventLog &m_events;
    OutcomeStore &m_outcomes;
    Completions m_completions;
    Lanes m_lanes;
    Confirmations m_confirmations;
    PromptQueue m_prompts;
    PromptSender m_sender;
    ActionRunner m_actions;
    QHash<QString, Batch> m_batches;
    QList<TappedRequest> m_tapped; ///< The latest few.
    bool m_isRemotePaused = false;
};

} // namespace cr
