#include "hub/PromptSender.h"

#include "base/Logging.h"
#include "hub/Confirmations.h"
#include "hub/Lanes.h"
#include "hub/Roster.h"

#include <algorithm>

namespace cr {
namespace {

QString watchSubject(const QString &commandId)
{
    return "prompt/" + commandId;
}

} // namespace

PromptSender::PromptSender(PromptQueue &queue, const Roster &roster, Lanes &lanes,
                           Confirmations &confirmations, Timing timing)
    : m_queue(queue), m_roster(roster), m_lanes(lanes), m_confirmations(confirmations),
      m_timing(std::move(timing))
{
    // Deferred, because sending changes the queue.
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &PromptSender::sendWhatCanGo);
    connect(&queue, &PromptQueue::changed, &m_soon, qOverload<>(&QTimer::start));
    connect(&lanes, &Lanes::freed, &m_soon, qOverload<>(&QTimer::start));
    connect(&roster, &Roster::merged, this, &PromptSender::followMerge);
    connect(&roster, &Roster::readyForPrompt, this, &PromptSender::retryPostponed, Qt::QueuedConnection);

    m_retry.setSingleShot(true);
    m_retry.setInterval(m_timing.retryEvery);
    connect(&m_retry, &QTimer::timeout, this, &PromptSender::retryPostponed);
}

void PromptSender::recover()
{
    for (Prompt prompt : QList<Prompt>(m_queue.prompts())) {
        prompt.interrupted = prompt.mark.has_value();
        m_queue.update(prompt);
        if (prompt.mark)
            watchForArrival(prompt.commandId);
    }
}

void PromptSender::sendWhatCanGo()
{
    QSet<QString> chatsWithEarlierPrompt;
    for (const Prompt &prompt : QList<Prompt>(m_queue.prompts())) {
        // One that waits for the user's word may never get it, so it holds up no other.
        if (prompt.state != Prompt::State::Queued && prompt.state != Prompt::State::Sending)
            continue;
        if (prompt.state == Prompt::State::Queued) {
            advance(prompt, chatsWithEarlierPrompt.contains(prompt.chatId));
            if (!m_retry.isActive())
                m_retry.start();
        }
        if (!isOnHold(prompt) && !prompt.onlyIfIdle)
            chatsWithEarlierPrompt.insert(prompt.chatId);
    }
}

void PromptSender::retryPostponed()
{
    for (Prompt prompt : QList<Prompt>(m_queue.prompts())) {
        prompt.awaitsRetry = false;
        m_queue.update(prompt);
    }
    sendWhatCanGo();
}

void PromptSender::advance(Prompt prompt, bool followsAnother)
{
    const Chat *chat = m_roster.chat(prompt.chatId);
    const QString lane = m_roster.laneOf({prompt.chatId});
    if (prompt.awaitsRetry || m_typingIn.value(lane) == prompt.commandId)
        return;

    const std::chrono::milliseconds age(prompt.waitingSince.msecsTo(m_timing.clock()));
    if (age >= m_timing.askAfter || age < -clockSlack) {
        m_queue.hold(prompt, age.count() > 0
                                 ? QString("This prompt has waited over 10 minutes")
                                 : QString("The computer's clock was set back while this prompt waited"));
        return;
    }
    if (m_heldChats.contains(prompt.chatId)) {
        prompt.reason = "Its operator is paused.";
    } else if (isOnHold(prompt)) {
        prompt.reason = "Remote control is paused on the computer.";
    } else if (!chat) {
        const SourceInfo source = m_roster.sourceInfo(prompt.chatId);
        prompt.reason = source.isConnected() ? QString("Its chat is not open.")
                                             : "Waiting for " + source.name + ". " + source.health.detail;
    } else if (followsAnother) {
        prompt.reason = "Waiting for an earlier prompt.";
    } else if (m_lanes.isFree(lane) && !m_typingIn.contains(lane)) {
        startAttempt(prompt, lane);
        return;
    } else if (prompt.onlyIfIdle) {
        return;
    } else if (prompt.reason.isEmpty()) {
        prompt.reason = "Waiting for another command in that window.";
    }
    if (prompt.onlyIfIdle)
        m_queue.drop(prompt,
                     {false, chat ? QString(code::notNow) : QString(code::unavailable), prompt.reason});
    else
        m_queue.update(prompt);
}

/// Empty if a prompt that yields may go. Only a chat that is on screen can be known to be idle.
QString PromptSender::reasonToYield(const Prompt &prompt) const
{
    const Chat *chat = m_roster.chat(prompt.chatId);
    const bool isBehindPerson = std::ranges::any_of(m_queue.prompts(), [&prompt](const Prompt &other) {
        return !other.onlyIfIdle && other.chatId == prompt.chatId && other.state == Prompt::State::Queued;
    });
    if (isBehindPerson || (chat && !chat->queue.isEmpty()))
        return "A prompt of yours goes first.";
    if (!chat || chat->status == AgentStatus::Unknown)
        return "There is no telling whether the agent is idle.";
    if (chat->status == AgentStatus::Idle)
        return {};
    return isWorking(chat->status) ? QString("The agent is busy.") : QString("The agent is waiting for you.");
}

void PromptSender::startAttempt(const Prompt &prompt, const QString &lane)
{
    const auto attempt = std::make_shared<Attempt>(Attempt{prompt.commandId, lane});
    PromptJob job{
        .chatId = prompt.chatId,
        .text = prompt.text,
        .images = prompt.images,
        .editHandle = prompt.editHandle,
        .draftToSetAside = prompt.draftToSetAside,
        .maySwitchChats = !prompt.waitsForDesk,
        .onlyIfIdle = prompt.onlyIfIdle,
        .steers = prompt.steers,
        .begin = [this, attempt](const QString &draft) { return begin(*attempt, draft); },
        .submitting =
            [this, attempt] {
                watchForArrival(attempt->commandId);
                releaseLane(*attempt);
            },
        .handOver =
            [this, attempt] {
                attempt->isReported = true;
                const bool hasBegun = begin(*attempt, {});
                if (hasBegun)
                    watchForArrival(attempt->commandId);
                return hasBegun;
            },
        .finish = [this, attempt](const PromptAttempt &result) { finish(*attempt, result); },
        .report = [this, attempt](Delivery delivery) { takeReport(attempt->commandId, delivery); },
    };
    m_typingIn.insert(lane, prompt.commandId);
    m_lanes.run(lane, [this, job] { m_roster.sourceOf({job.chatId})->sendPrompt(job); });
}

bool PromptSender::begin(Attempt &attempt, const QString &draft)
{
    auto prompt = m_queue.find(attempt.commandId);
    if (!prompt || prompt->state != Prompt::State::Queued || isOnHold(*prompt))
        return false;
    if (const QString reason = prompt->onlyIfIdle ? reasonToYield(*prompt) : QString(); !reason.isEmpty()) {
        m_queue.drop(*prompt, {false, code::notNow, reason});
        return false;
    }

    // From here on, a row with these words is this prompt's and not an earlier one's that went missing.
    for (Prompt other : QList<Prompt>(m_queue.prompts())) {
        if (!other.mark || other.chatId != prompt->chatId || !haveSameWords(other.text, prompt->text))
            continue;
        m_confirmations.cancel(watchSubject(other.commandId));
        other.mark.reset();
        warnIfFailed(m_queue.save(other));
    }

    prompt->state = Prompt::State::Sending;
    prompt->reason.clear();
    prompt->draft.clear();
    prompt->mark = attempt.isReported ? PromptMark{.isReported = true}
                                      : PromptMark::take(m_roster, prompt->chatId, prompt->text);
    Result<> stored = m_queue.save(*prompt);
    if (stored && !draft.isEmpty()) {
        if (const auto kept = m_queue.keepDraft(prompt->chatId, draft))
            attempt.keptDraft = *kept;
        else
            stored = kept.error();
    }
    if (!stored) {
        prompt->mark.reset();
        m_queue.handBack(*prompt, Prompt::State::Failed, stored.error().message);
    }
    return static_cast<bool>(stored);
}

void PromptSender::finish(Attempt &attempt, const PromptAttempt &result)
{
    if (attempt.keptDraft)
        m_queue.releaseDraft(*attempt.keptDraft, !result.draftIsAside);

    auto prompt = m_queue.find(attempt.commandId);
    if (prompt && prompt->state != Prompt::State::Failed && result.end != PromptAttempt::End::Submitted) {
        m_confirmations.cancel(watchSubject(attempt.commandId));
        const bool hadBegun = std::exchange(prompt->mark, std::nullopt).has_value();
        if (result.end == PromptAttempt::End::Failed || hadBegun) {
            m_queue.handBack(*prompt, Prompt::State::Failed, result.reason);
        } else if (prompt->onlyIfIdle) {
            m_queue.drop(*prompt,
                         {false, result.isOutOfReach ? QString(code::unavailable) : QString(code::notNow),
                          result.reason});
        } else {
            postpone(*prompt, result);
        }
    }
    m_typingIn.remove(attempt.lane);
    releaseLane(attempt);
    m_soon.start();
}

void PromptSender::postpone(Prompt prompt, const PromptAttempt &result)
{
    // An attempt that could not look leaves the last reason standing.
    if (!result.reason.isEmpty()) {
        prompt.reason = result.reason;
        prompt.draft = result.draftInTheWay;
    }
    prompt.waitsForDesk = prompt.waitsForDesk || result.waitsForDesk;
    prompt.canSteer = result.canSteer;
    prompt.awaitsRetry = true;
    m_queue.update(prompt);
    if (!result.waitsForTurn)
        return;
    // The user expects these to wait for the turn, so that time does not make them old.
    for (Prompt waiting : QList<Prompt>(m_queue.prompts())) {
        if (waiting.chatId != prompt.chatId || waiting.state != Prompt::State::Queued)
            continue;
        waiting.waitingSince = m_timing.clock();
        m_queue.update(waiting);
    }
}

void PromptSender::takeReport(const QString &commandId, Delivery delivery)
{
    auto prompt = m_queue.find(commandId);
    if (!prompt || !prompt->mark)
        return;
    m_confirmations.cancel(watchSubject(commandId));
    if (delivery == Delivery::Delivered) {
        m_queue.drop(*prompt, Outcome::done());
    } else if (prompt->state == Prompt::State::Sending) {
        // One that was handed back as unknown may have been written anew, so only this one goes again.
        prompt->state = Prompt::State::Queued;
        prompt->mark.reset();
        if (const Result<> saved = m_queue.save(*prompt); !saved)
            m_queue.handBack(*prompt, Prompt::State::Failed, saved.error().message);
    }
}

void PromptSender::releaseLane(Attempt &attempt)
{
    if (std::exchange(attempt.holdsLane, false))
        m_lanes.release(attempt.lane);
}

void PromptSender::watchForArrival(const QString &commandId)
{
    const auto hasArrived = [this, commandId] {
        const auto prompt = m_queue.find(commandId);
        return prompt && prompt->mark && prompt->mark->hasArrived(m_roster, prompt->chatId, prompt->text);
    };
    const auto deliver = [this, commandId] {
        if (const auto prompt = m_queue.find(commandId))
            m_queue.drop(*prompt, Outcome::done());
    };
    const auto giveUp = [this, commandId] {
        const auto prompt = m_queue.find(commandId);
        if (!prompt || prompt->state != Prompt::State::Sending)
            return;
        m_queue.handBack(
            *prompt, Prompt::State::Unknown,
            "The prompt has not shown up in its chat, and is not sent again by itself. Check the "
            "chat and its input before you resend it.");
        holdTwinsOf(*prompt);
    };
    m_confirmations.watch(watchSubject(commandId), {hasArrived, deliver, giveUp, m_timing.confirmWithin});
}

/// If a late row came now, there would be no telling which of two such prompts it belongs to.
void PromptSender::holdTwinsOf(const Prompt &missing)
{
    for (const Prompt &twin : QList<Prompt>(m_queue.prompts())) {
        if (twin.state == Prompt::State::Queued && twin.chatId == missing.chatId &&
            haveSameWords(twin.text, missing.text))
            m_queue.hold(twin, "This prompt has the same words as one that may still arrive");
    }
}

void PromptSender::followMerge(const QString &provisionalId, const QString &chatId)
{
    for (Prompt prompt : QList<Prompt>(m_queue.prompts())) {
        if (prompt.chatId != provisionalId)
            continue;
        prompt.chatId = chatId;
        warnIfFailed(m_queue.save(prompt));
    }
}

} // namespace cr
