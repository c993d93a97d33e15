#include "hub/ActionRunner.h"

#include "hub/Confirmations.h"
#include "hub/Lanes.h"

#include <QTimer>

#include <algorithm>

namespace cr {

ClickRunner::ClickRunner(Lanes &lanes, Confirmations &confirmations, Timing timing)
    : m_lanes(lanes), m_confirmations(confirmations), m_timing(std::move(timing))
{
}

bool ClickRunner::isBusyWith(const QString &subject) const
{
    return std::ranges::find(m_unsettled, subject) != m_unsettled.end();
}

void ClickRunner::run(const Click &click)
{
    m_unsettled.insert(click.commandId, click.subject);
    enterLaneWhenFree(click, QDeadlineTimer(m_timing.waitForTypist));
}

/// Waits outside the lane, so that answers get through meanwhile.
void ClickRunner::enterLaneWhenFree(const Click &click, QDeadlineTimer patience)
{
    if (!click.mustWait || !click.mustWait())
        m_lanes.run(click.lane, [this, click] { perform(click); });
    else if (patience.hasExpired())
        settle(click, {false, code::userTyping, "Someone keeps typing in that window, so nothing was done."});
    else
        QTimer::singleShot(m_timing.retryEvery, this,
                           [this, click, patience] { enterLaneWhenFree(click, patience); });
}

void ClickRunner::perform(const Click &click)
{
    if (click.kind == Click::Kind::Stop)
        dropDoubtsIn(click.event.chatId);
    // A single click's wait starts now, so that a window which does not answer is reported on time too.
    const auto effect = std::make_shared<Effect>();
    const Effect hasEffect = [effect] { return *effect && (*effect)(); };
    if (click.kind != Click::Kind::Steps)
        watch(click, hasEffect);

    click.act([this, click, effect, hasEffect](Result<Effect> acted) {
        if (acted) {
            *effect = *acted;
            if (click.kind == Click::Kind::Steps)
                watch(click, hasEffect);
            m_confirmations.check();
        } else {
            m_confirmations.cancel(click.subject);
            settle(click, Outcome::failed(acted.error()));
        }
        m_lanes.release(click.lane);
    });
}

void ClickRunner::watch(const Click &click, Effect effect)
{
    m_doubts.removeIf([](QHash<QString, Doubt>::iterator doubt) { return doubt->ends.hasExpired(); });
    const bool isContested =
        m_doubts.contains(click.subject) && m_doubts[click.subject].choice != click.choice;

    const auto confirm = [this, click, isContested] {
        m_doubts.remove(click.subject);
        settle(click, isContested ? Outcome{false, code::notConfirmed,
                                            "The request was answered, but an earlier tap may be what "
                                            "answered it. Check the chat."}
                                  : Outcome::done());
    };
    const auto doubt = [this, click, isContested] {
        // Once two different answers are in doubt, no third is certain.
        m_doubts.insert(click.subject, {click.event.chatId, isContested ? QString() : click.choice,
                                        QDeadlineTimer(m_timing.correctClickWithin)});
        settle(click, {false, code::notConfirmed,
                       click.sourceName + " has not reacted. Check the chat before you try again."});
    };
    m_confirmations.watch(click.subject, {std::move(effect), confirm, doubt, m_timing.confirmWithin,
                                          m_timing.correctClickWithin});
}

/// Stopping ends a chat's requests too, which must not pass for a late effect.
void ClickRunner::dropDoubtsIn(const QString &chatId)
{
    for (auto doubt = m_doubts.cbegin(); doubt != m_doubts.cend(); ++doubt) {
        if (doubt->chatId == chatId && !isBusyWith(doubt.key()))
            m_confirmations.cancel(doubt.key());
    }
}

void ClickRunner::settle(const Click &click, const Outcome &outcome)
{
    m_unsettled.remove(click.commandId);
    emit settled(click.commandId, outcome, click.event);
}

} // namespace cr
