#include "sources/cursor/hooks/TurnState.h"

#include "base/Clock.h"
#include "sources/cursor/hooks/Conversation.h"

namespace cr::cursor {
namespace {

/// Hooks that Cursor starts together can reach us this far apart, and in any order.
constexpr qint64 maxHookSkewMs = 5'000;

using CardEntry = QMap<QString, TurnState::Card>::iterator;

} // namespace

bool TurnState::hear(const HookCall &call)
{
    noteSign(call.startedAt);
    if (call.event.kind == HookEvent::Kind::Stop)
        return hearStop(call);
    if (call.event.kind == HookEvent::Kind::Prompt)
        hearPrompt(call);
    else
        hearStep(call);
    return true;
}

void TurnState::read(const LogEvent &event)
{
    using enum LogEvent::Kind;
    m_hasLog = true;
    noteSign(event.at);
    const bool isNews = !m_phaseAt.isValid() || event.at >= m_phaseAt || m_phaseAt > systemTime();
    if (event.kind != Waits)
        m_wait = {};
    if (event.kind == Resumed) {
        // The log is silent about a subagent's cards.
        if (m_cards.remove(event.toolCallId) == 0)
            m_cards.removeIf([&event](CardEntry card) {
                return !card->call.event.isOfSubagent() && card->call.startedAt <= event.at;
            });
    } else if (event.kind == Waits && (isNews || m_phase == Phase::Working)) {
        m_wait = event;
        m_phase = Phase::Working;
    } else if (event.kind == Began && isNews && m_phase != Phase::Working) {
        setTurnId({});
        resume(event.at);
    } else if (event.kind == Began && event.at.msecsTo(m_promptAt) < maxHookSkewMs) {
        m_beganFromRest = false;
    } else if (event.kind == Ended && isNews && !isReplacedTurn({}, event.at)) {
        end(m_phase == Phase::Failed ? Phase::Failed : Phase::Ended);
        m_phaseAt = event.at;
    }
}

void TurnState::endAsWritten(Phase phase, const QDateTime &at)
{
    if (hasEnded())
        m_phase = phase;
    else if (at >= m_phaseAt)
        end(phase);
    m_phaseAt = std::max(m_phaseAt, at);
}

void TurnState::resume(const QDateTime &at)
{
    m_phase = Phase::Working;
    m_phaseAt = at;
}

void TurnState::interrupt(const QDateTime &at)
{
    if (m_lastSignAt <= at)
        end(m_phase == Phase::Working ? Phase::Unknown : m_phase);
}

void TurnState::addCard(const HookCall &call)
{
    if (!isObsolete(call))
        m_cards.insert(toolCallIdOf(call), {call, systemTime()});
}

bool TurnState::isObsolete(const HookCall &call) const
{
    if (call.event.isOfSubagent())
        return call.startedAt < m_abortedAt;
    return hasEnded() || (call.startedAt < m_promptAt && call.event.turnId != m_turnId);
}

void TurnState::hearPrompt(const HookCall &call)
{
    // The log may have told of this very turn already.
    const bool isAnnounced = m_turnId.isEmpty() && m_phaseAt.msecsTo(call.startedAt) < maxHookSkewMs;
    m_awaitsReplacedStop = std::exchange(m_awaitsStop, true) || (m_phase == Phase::Working && !isAnnounced);
    m_beganFromRest = m_phase != Phase::Working;
    setTurnId(call.event.turnId);
    end(Phase::Working);
    m_stoppedTurnId.reset();
    m_phaseAt = call.startedAt;
    m_promptAt = call.startedAt;
}

bool TurnState::hearStop(const HookCall &call)
{
    const HookEvent &event = call.event;
    if (event.status == "aborted")
        m_abortedAt = call.startedAt;
    const bool isWorking = m_phase == Phase::Working;
    if (isWorking && event.status == "aborted" && isReplacedTurn(event.turnId, call.startedAt)) {
        m_awaitsReplacedStop = false;
        return false;
    }
    // Cursor does not wait for this hook, so the next turn can overtake it. Much later, an earlier id is that
    // of a turn which a prompt has only steered.
    const bool followsPrompt = m_promptAt.isValid() && m_promptAt.msecsTo(call.startedAt) < maxHookSkewMs;
    if (isWorking && m_turnId != event.turnId &&
        (m_phaseAt > call.startedAt || (event.turnId == m_previousTurnId && followsPrompt)))
        return false;
    m_awaitsStop = false;
    end(event.status == "error" ? Phase::Failed : Phase::Ended);
    m_phaseAt = call.startedAt;
    if (m_stoppedTurnId)
        m_stoppedTurnId = event.turnId;
    return true;
}

void TurnState::hearStep(const HookCall &call)
{
    using enum HookEvent::Kind;
    const HookEvent &event = call.event;
    dropCardsAnsweredBy(call);
    // A subagent may go on after the turn has ended.
    if ((event.kind != BeforeShell && event.kind != BeforeTool) || event.isOfSubagent())
        return;
    const bool isNewTurn = !event.turnId.isEmpty() && event.turnId != m_turnId &&
                           (event.turnId != m_previousTurnId || m_turnId.isEmpty());
    if (isNewTurn) {
        const bool isStopped =
            m_stoppedTurnId && (m_stoppedTurnId->isEmpty() || m_stoppedTurnId == event.turnId);
        setTurnId(event.turnId);
        m_awaitsStop = true;
        m_stoppedTurnId = isStopped ? std::optional(m_turnId) : std::nullopt;
    }
    if (call.startedAt >= m_phaseAt || (isNewTurn && !call.isRepeat))
        resume(call.startedAt);
}

/// A Skip at the desk calls no hook. But an agent that goes on waits no longer.
void TurnState::dropCardsAnsweredBy(const HookCall &call)
{
    using enum HookEvent::Kind;
    const HookEvent &event = call.event;
    const bool isResult = event.kind == AfterTool || event.kind == ToolFailed;
    const bool goesOn = event.kind == BeforeShell || event.kind == BeforeTool || event.kind == Response;
    m_cards.removeIf([&](CardEntry card) {
        const HookEvent &asked = card->call.event;
        if (isResult)
            return card.key() == toolCallIdOf(call) ||
                   (!event.toolCallId.isEmpty() && asked.parentToolCallId == event.toolCallId);
        return goesOn && asked.conversationId == event.conversationId && card->askedAt < call.startedAt &&
               (asked.isOfSubagent() || !m_hasLog);
    });
    // A wait that names its call is from a log whose line for the end may change. A step right after the
    // other kind of wait may be a parallel one.
    const qint64 minDelayMs = m_wait.toolCallId.isEmpty() ? maxHookSkewMs : 0;
    const bool endsWait = isResult ? toolCallIdOf(call) == m_wait.toolCallId
                                   : goesOn && m_wait.at.msecsTo(call.startedAt) > minDelayMs;
    if (endsWait && !event.isOfSubagent())
        m_wait = {};
}

/// A prompt at the desk aborts the running turn, whose end may be told after the new turn's beginning, and
/// with the new turn's id.
bool TurnState::isReplacedTurn(const QString &turnId, const QDateTime &at) const
{
    if (!turnId.isEmpty() && turnId == m_previousTurnId && turnId != m_turnId)
        return true;
    return m_awaitsReplacedStop && m_promptAt.msecsTo(at) < maxHookSkewMs;
}

void TurnState::setTurnId(const QString &turnId)
{
    if (!m_turnId.isEmpty())
        m_previousTurnId = m_turnId;
    m_turnId = turnId;
}

void TurnState::end(Phase phase)
{
    m_phase = phase;
    m_cards.clear();
    m_wait = {};
}

} // namespace cr::cursor
