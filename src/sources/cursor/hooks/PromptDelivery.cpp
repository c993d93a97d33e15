#include "sources/cursor/hooks/PromptDelivery.h"

#include "hub/PromptMark.h"
#include "hub/Roster.h"
#include "sources/cursor/hooks/HookedSnapshot.h"

#include <algorithm>

using namespace std::chrono_literals;

namespace cr::cursor {
namespace {

/// On Windows each held hook keeps a PowerShell running.
constexpr qsizetype maxHeldStops = 12;
/// Cursor drops more than 10,000 characters without a word.
constexpr qsizetype maxSteeringLength = 9'500;
/// Shorter than a hook waits for a receipt.
constexpr std::chrono::milliseconds steeringWindow = 200ms;
/// How long the log and the hooks may take to tell that a turn was aborted, or that another has replaced it.
constexpr std::chrono::milliseconds abortNoticeTime = 2500ms;

} // namespace

PromptDelivery::PromptDelivery(Roster &roster, HookedChats &chats) : m_roster(roster), m_chats(chats) {}

void PromptDelivery::send(HookedChat &chat, const PromptJob &job)
{
    HookLink *toolResult = m_toolResults.value(chat.id());
    if (!job.images.isEmpty() || !job.editHandle.isEmpty())
        job.finish(
            {PromptAttempt::End::Failed,
             tr("Only text can reach this chat, so this was not sent. Send it without the pictures.")});
    else if (HookLink *stop = chat.heldStop())
        followUp(stop, chat, job);
    else if (job.steers && toolResult && !toolResult->isAnswered())
        steer(toolResult, chat, job);
    else
        postpone(chat, job);
}

void PromptDelivery::takeStop(HookLink *link, HookedChat &chat)
{
    if (!link->call().canWait) {
        link->answer({});
        return;
    }
    // A prompt at the desk aborts the running turn first, and a follow-up would land in the turn that it
    // begins.
    const bool isAborted = link->call().event.status == "aborted";
    chat.holdStop(link, isAborted ? abortNoticeTime : 0ms);
    if (isAborted)
        QTimer::singleShot(abortNoticeTime + 1ms, Qt::PreciseTimer, &chat, [this, &chat] {
            chat.update();
            offerHeldStops();
        });
    else
        offerHeldStops();
}

void PromptDelivery::offerHeldStops()
{
    QList<HookedChat *> holding = m_chats.all();
    holding.removeIf([](const HookedChat *other) { return !other->heldStop(); });
    if (holding.size() > maxHeldStops) {
        HookedChat *oldest = std::ranges::min(
            holding, {}, [](const HookedChat *other) { return other->heldStop()->call().startedAt; });
        oldest->releaseStop();
        oldest->update();
    }
    emit m_roster.readyForPrompt();
}

void PromptDelivery::takeToolResult(HookLink *link, const HookedChat &chat)
{
    // A subagent is not who the prompt is for.
    const HookEvent &event = link->call().event;
    const bool isOfRunningTurn = chat.turn.phase() == TurnState::Phase::Working &&
                                 (chat.turn.turnId().isEmpty() || event.turnId == chat.turn.turnId());
    if (event.isOfSubagent() || !isOfRunningTurn || !m_wantSteering.remove(chat.id())) {
        link->answer({});
        return;
    }
    m_toolResults.insert(chat.id(), link);
    QTimer::singleShot(steeringWindow, link, [link] { link->answer({}); });
    emit m_roster.readyForPrompt();
}

void PromptDelivery::hear(HookedChat &chat, const HookEvent &event)
{
    using enum HookEvent::Kind;
    // Cursor reports a follow-up as it does any prompt.
    const auto sent = m_unconfirmed.constFind(chat.id());
    if (event.kind == Prompt && sent != m_unconfirmed.cend() && haveSameWords(sent->text, event.text))
        m_unconfirmed.take(chat.id()).report(Delivery::Delivered);

    const auto steering = m_steering.constFind(chat.id());
    if (steering == m_steering.cend() || event.isOfSubagent())
        return;
    if (event.kind == Prompt || (event.kind == Stop && event.status != "completed"))
        m_steering.erase(steering);
    else if (steering->isPrinted && event.turnId == steering->turnId &&
             (event.kind == Response || event.kind == Stop))
        confirmSteering(chat);
}

void PromptDelivery::confirmSteering(HookedChat &chat)
{
    const PromptJob job = m_steering.take(chat.id()).job;
    chat.addNote(tr("Steered"), job.text);
    job.report(Delivery::Delivered);
}

void PromptDelivery::followUp(HookLink *link, HookedChat &chat, const PromptJob &job)
{
    if (!job.handOver()) {
        job.finish({PromptAttempt::End::Postponed});
        return;
    }
    m_unconfirmed.insert(chat.id(), {job.text, job.report});
    connect(link, &HookLink::ended, this, [this, chatId = chat.id()](const HookLink::End &end) {
        if (end.isWithdrawn && m_unconfirmed.contains(chatId))
            m_unconfirmed.take(chatId).report(Delivery::NotSent);
    });
    link->answer({{"followup_message", job.text}});
    job.finish({PromptAttempt::End::Submitted});
    chat.update();
}

/// Cursor gives no receipt for this, and ignores it if the turn is aborted meanwhile. So it counts as
/// delivered once the hook has printed it and the turn has gone on.
void PromptDelivery::steer(HookLink *link, HookedChat &chat, const PromptJob &job)
{
    if (!job.handOver()) {
        job.finish({PromptAttempt::End::Postponed});
        return;
    }
    const QString callId = link->call().id;
    m_steering.insert(chat.id(), {job, link->call().event.turnId, callId});
    const auto isCurrent = [this, &chat, callId] { return m_steering.value(chat.id()).callId == callId; };
    connect(link, &HookLink::ended, &chat, [this, &chat, job, isCurrent](const HookLink::End &end) {
        if (end.isWithdrawn)
            job.report(Delivery::NotSent);
        if (end.isWithdrawn || !end.printed || !isCurrent())
            return;
        m_steering[chat.id()].isPrinted = true;
        QTimer::singleShot(abortNoticeTime, &chat, [this, &chat, isCurrent] {
            if (isCurrent() && chat.turn.phase() == TurnState::Phase::Working)
                confirmSteering(chat);
        });
    });
    link->answer({{"additional_context",
                   QString("The user has just sent this message from another device. Act on it now:\n\n" +
                           job.text)}});
    job.finish({PromptAttempt::End::Submitted});
}

void PromptDelivery::postpone(const HookedChat &chat, const PromptJob &job)
{
    PromptAttempt attempt{.end = PromptAttempt::End::Postponed};
    const Chat *shown = m_roster.chat(chat.id());
    if (shown && shown->health.state == Health::State::Disconnected) {
        attempt.reason = tr("Waiting for Cursor. %1").arg(shown->health.detail);
        attempt.isOutOfReach = true;
    } else if (shown && (isWorking(shown->status) || shown->status == AgentStatus::WaitingApproval)) {
        attempt.waitsForTurn = true;
        attempt.canSteer = job.text.size() <= maxSteeringLength;
        attempt.reason = job.steers ? tr("It goes in after the agent's next command, or when the turn ends.")
                                    : tr("The agent is busy. It goes when the turn ends.");
        if (job.steers)
            m_wantSteering.insert(chat.id());
    } else if (chat.turn.hasEnded() && chat.turn.lastSignAt().secsTo(QDateTime::currentDateTimeUtc()) < 4) {
        // The log tells of a turn's end before the hook has started.
        attempt.reason = tr("The agent is ending its turn.");
    } else {
        attempt.reason = whyNotWakeable() +
                         tr(" This goes after the chat's next turn, which must be started at the desk.");
        attempt.isOutOfReach = true;
    }
    job.finish(attempt);
}

} // namespace cr::cursor
