#pragma once

#include "hub/EventLog.h"
#include "hub/Timing.h"
#include "model/Command.h"
#include "ports/RequestOwner.h"

#include <QDeadlineTimer>
#include <QObject>

namespace cr {

class Confirmations;
class Lanes;

/// An answer or an operation: anything but a prompt. Unlike a prompt it never outlives the process.
struct PendingAction {
    enum class Kind {
        Answer,
        Stop,
        Steps, ///< Several clicks, with waits between them that do not count against its confirmation.
    };

    QString commandId;
    Kind kind = Kind::Answer;
    QString lane;
    QString sourceName;
    QString subject; ///< What it acts on. One click at a time may be unsettled for each.
    QString choice;  ///< Tells two answers to one subject apart.
    Event event;
    std::function<void(ActionCallback)> act;
    std::function<bool()> mustWait; ///< Optional: true while someone is typing.
};

/// Takes each click through its lane, once, and settles it by its effect.
class ActionRunner : public QObject
{
    Q_OBJECT

public:
    ActionRunner(Lanes &lanes, Confirmations &confirmations, Timing timing);

    bool isUnsettled(const QString &commandId) const { return m_unsettled.contains(commandId); }
    /// What is being done to it, and by whom, if anything is.
    std::optional<Event> actionOn(const QString &subject) const;
    void run(const PendingAction &click);

signals:
    /// Comes again if an effect is late.
    void settled(const QString &commandId, const cr::Outcome &outcome, const cr::Event &event);

private:
    /// A click that was not confirmed, and may still have its effect.
    struct UnconfirmedAction {
        QString chatId;
        QString choice;
        QDeadlineTimer ends;
    };

    void enterLaneWhenFree(const PendingAction &click, QDeadlineTimer timeout);
    void perform(const PendingAction &click);
    void watch(const PendingAction &click, EffectCheck effect);
    void dropUnconfirmedIn(const QString &chatId);
    void settle(const PendingAction &click, const Outcome &outcome);

    Lanes &m_lanes;
    Confirmations &m_confirmations;
    Timing m_timing;
    QHash<QString, PendingAction> m_unsettled;       ///< By command id.
    QHash<QString, UnconfirmedAction> m_unconfirmed; ///< By subject.
};

} // namespace cr
