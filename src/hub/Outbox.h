#pragma once

#include "hub/Confirmations.h"
#include "hub/EventLog.h"
#include "hub/Lanes.h"
#include "hub/OutcomeStore.h"
#include "hub/PromptSender.h"

namespace cr {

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

    QList<OutboxEntry> entries() const;

signals:
    /// Comes again when a prompt that waited goes, or when an effect is late.
    void outcome(const QString &commandId, const cr::Outcome &outcome);
    void entriesChanged();

private:
    /// An answer or a Stop.
    struct Click {
        QString commandId;
        QString subject; ///< What it acts on. One click at a time may be unsettled for each.
        Event event;
        std::function<void(Acted)> act;
    };

    bool repeatIfKnown(const QString &commandId);
    Result<> start(const Command &command, const SendPrompt &prompt);
    Result<> start(const Command &command, const Answer &answer);
    Result<> start(const Command &command, const StopAgent &stop);
    Result<> start(const Command &command, const DiscardPrompt &discard);
    Result<> enqueue(const Click &click);
    void perform(const Click &click, const QString &lane);
    void settle(const QString &commandId, const Outcome &result, Event event);

    const Roster &m_roster;
    const Inbox &m_inbox;
    EventLog &m_events;
    Timing m_timing;
    OutcomeStore m_outcomes;
    Lanes m_lanes;
    Confirmations m_confirmations;
    PromptQueue m_prompts;
    PromptSender m_sender;
    QHash<QString, QString> m_unsettledClicks; ///< Their subjects, by command id.
};

} // namespace cr
