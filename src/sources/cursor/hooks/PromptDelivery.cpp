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
    chat.holdStop(link);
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
    if (link->call().event.isOfSubagent() || !m_wantSteering.remove(chat.id())) {
        link->answer({});
        return;
    }
    m_toolResults.insert(chat.id(), link);
    QTimer::singleShot(steeringWindow, link, [link] { link->answer({}); });
    emit m_roster.readyForPrompt();
}

void PromptDelivery::notePrompt(const HookEvent &event)
{
    const auto sent = m_unconfirmed.constFind(event.chatId);
    if (sent != m_unconfirmed.cend() && haveSameWords(sent->text, event.text))
        m_unconfirmed.take(event.chatId).report(Delivery::Delivered);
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

/// Cursor gives no receipt for this, so it counts as delivered once the hook has printed it.
void PromptDelivery::steer(HookLink *link, HookedChat &chat, const PromptJob &job)
{
    if (!job.handOver()) {
        job.finish({PromptAttempt::End::Postponed});
        return;
    }
    connect(link, &HookLink::ended, &chat, [&chat, job](const HookLink::End &end) {
        if (end.isWithdrawn) {
            job.report(Delivery::NotSent);
        } else if (end.printed) {
            chat.addNote(tr("Steered"), job.text);
            job.report(Delivery::Delivered);
        }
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
    } else if (chat.turn.hasEnded() && chat.turn.lastSignAt().secsTo(QDateTime::currentDateTimeUtc()) < 3) {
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
