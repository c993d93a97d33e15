#include "hub/ActionRunner.h"

#include "hub/Confirmations.h"
#include "hub/Lanes.h"

#include <QTimer>

#include <algorithm>

namespace cr {

ActionRunner::ActionRunner(Lanes &lanes, Confirmations &confirmations, Timing timing)
    : m_lanes(lanes), m_confirmations(confirmations), m_timing(std::move(timing))
{
}

std::optional<Event> ActionRunner::actionOn(const QString &subject) const
{
    const auto found = std::ranges::find(m_unsettled, subject, &PendingAction::subject);
    return found == m_unsettled.end() ? std::nullopt : std::optional(found->event);
}

void ActionRunner::run(const PendingAction &click)
{
    m_unsettled.insert(click.commandId, click);
    enterLaneWhenFree(click, QDeadlineTimer(m_timing.waitForTypist));
}

/// Waits outside the lane, so that answers get through meanwhile.
void ActionRunner::enterLaneWhenFree(const PendingAction &click, QDeadlineTimer timeout)
{
    if (!click.mustWait || !click.mustWait())
        m_lanes.run(click.lane, [this, click] { perform(click); });
    else if (timeout.hasExpired())
        settle(click, {false, code::userTyping, "Someone keeps typing in that window, so nothing was done."});
    else
        QTimer::singleShot(m_timing.retryEvery, this,
                           [this, click, timeout] { enterLaneWhenFree(click, timeout); });
}

void ActionRunner::perform(const PendingAction &click)
{
    if (click.kind == PendingAction::Kind::Stop)
        dropUnconfirmedIn(click.event.chatId);
    // A single click's wait starts now, so that a window which does not answer is reported on time too.
    const auto effect = std::make_shared<EffectCheck>();
    const EffectCheck hasEffect = [effect] { return *effect && (*effect)(); };
    if (click.kind != PendingAction::Kind::Steps)
        watch(click, hasEffect);

    click.act([this, click, effect, hasEffect](Result<EffectCheck> acted) {
        if (acted) {
            *effect = *acted;
            if (click.kind == PendingAction::Kind::Steps)
                watch(click, hasEffect);
            m_confirmations.check();
        } else {
            m_confirmations.cancel(click.subject);
            settle(click, Outcome::failed(acted.error()));
        }
        m_lanes.release(click.lane);
    });
}

void ActionRunner::watch(const PendingAction &click, EffectCheck effect)
{
    m_unconfirmed.removeIf([](QHash<QString, UnconfirmedAction>::iterator unconfirmed) {
        return unconfirmed->ends.hasExpired();
    });
    const bool isContested =
        m_unconfirmed.contains(click.subject) && m_unconfirmed[click.subject].choice != click.choice;

    const auto confirm = [this, click, isContested] {
        m_unconfirmed.remove(click.subject);
        settle(click, isContested ? Outcome{false, code::notConfirmed,
                                            "The request was answered, but an earlier tap may be what "
                                            "answered it. Check the chat."}
                                  : Outcome::done());
    };
    const auto unconfirmed = [this, click, isContested] {
        // Once two different answers are in doubt, no third is certain.
        m_unconfirmed.insert(click.subject, {click.event.chatId, isContested ? QString() : click.choice,
                                             QDeadlineTimer(m_timing.correctClickWithin)});
        settle(click, {false, code::notConfirmed,
                       click.sourceName + " has not reacted. Check the chat before you try again."});
    };
    m_confirmations.watch(click.subject, {std::move(effect), confirm, unconfirmed, m_timing.confirmWithin,
                                          m_timing.correctClickWithin});
}

/// Stopping ends a chat's requests too, which must not pass for a late effect.
void ActionRunner::dropUnconfirmedIn(const QString &chatId)
{
    for (auto unconfirmed = m_unconfirmed.cbegin(); unconfirmed != m_unconfirmed.cend(); ++unconfirmed) {
        if (unconfirmed->chatId == chatId && !actionOn(unconfirmed.key()))
            m_confirmations.cancel(unconfirmed.key());
    }
}

void ActionRunner::settle(const PendingAction &click, const Outcome &outcome)
{
    m_unsettled.remove(click.commandId);
    emit settled(click.commandId, outcome, click.event);
}

} // namespace cr
