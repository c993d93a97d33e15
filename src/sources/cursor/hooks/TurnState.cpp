#include "sources/cursor/hooks/TurnState.h"

#include "base/Clock.h"
#include "sources/cursor/hooks/Conversation.h"

namespace cr::cursor {
namespace {

/// A prompt at the desk aborts the running turn, whose end may be told after the new turn's beginning.
constexpr qint64 maxLateAbortMs = 5'000;

} // namespace

bool TurnState::hear(const HookCall &call)
{
    const HookEvent &event = call.event;
    noteSign(call.startedAt);
    if (event.kind == HookEvent::Kind::Stop)
        return hearStop(call);
    if (event.kind != HookEvent::Kind::Prompt) {
        hearStep(call);
        return true;
    }
    // The log may have told of this very turn already.
    const bool isAnnounced = m_turnId.isEmpty() && m_phaseAt.msecsTo(call.startedAt) < maxLateAbortMs;
    const bool replaces = std::exchange(m_awaitsStop, true) || (m_phase == Phase::Working && !isAnnounced);
    m_replacedAt = replaces ? call.startedAt : QDateTime();
    setTurnId(event.turnId);
    end(Phase::Working);
    m_stoppedTurnId.reset();
    m_phaseAt = call.startedAt;
    return true;
}

void TurnState::read(const LogEvent &event)
{
    using enum LogEvent::Kind;
    m_hasLog = true;
    noteSign(event.at);
    const bool isNews = !m_phaseAt.isValid() || event.at >= m_phaseAt || m_phaseAt > systemTime();
    if (event.kind != Waits)
        m_waitsSince = {};
    if (event.kind == Resumed) {
        m_cards.removeIf([&event](QMap<QString, Card>::iterator card) { return card->since <= event.at; });
    } else if (event.kind == Waits && (isNews || m_phase == Phase::Working)) {
        m_waitsSince = event.at;
        m_phase = Phase::Working;
    } else if (event.kind == Began && isNews && m_phase != Phase::Working) {
        setTurnId({});
        resume(event.at);
    } else if (event.kind == Ended && isNews && !isReplacedTurn({}, event.at)) {
        end(m_phase == Phase::Failed ? Phase::Failed : Phase::Ended);
        m_phaseAt = event.at;
    }
}

void TurnState::endAsWritten(Phase phase, const QDateTime &at)
{
    if (!hasEnded() && at < m_phaseAt)
        return;
    end(phase);
    m_phaseAt = std::max(m_phaseAt, at);
}

void TurnState::resume(const QDateTime &at)
{
    m_phase = Phase::Working;
    m_phaseAt = at;
}

void TurnState::end(Phase phase)
{
    // At our start the log tells of earlier turns too, so a stored Stop outlasts their ends.
    if (m_stoppedTurnId == m_turnId)
        m_stoppedTurnId.reset();
    m_phase = phase;
    m_cards.clear();
    m_waitsSince = {};
}

void TurnState::interrupt(const QDateTime &at)
{
    if (m_phase == Phase::Working && m_lastSignAt <= at)
        end(Phase::Unknown);
}

void TurnState::addCard(const QString &toolCallId, const Card &card)
{
    m_cards.insert(toolCallId, card);
}

bool TurnState::isReplacedTurn(const QString &turnId, const QDateTime &at) const
{
    if (!turnId.isEmpty() && turnId == m_previousTurnId && turnId != m_turnId)
        return true;
    return m_replacedAt.isValid() && m_replacedAt.msecsTo(at) < maxLateAbortMs;
}

bool TurnState::hearStop(const HookCall &call)
{
    const HookEvent &event = call.event;
    if (event.status == "aborted" && m_phase == Phase::Working &&
        isReplacedTurn(event.turnId, call.startedAt)) {
        m_replacedAt = {};
        return false;
    }
    // Cursor does not wait for this hook, so the next turn's first call can overtake it.
    const bool isOvertaken = m_phase == Phase::Working && m_turnId != event.turnId &&
                             (event.turnId == m_previousTurnId || m_phaseAt > call.startedAt);
    if (isOvertaken)
        return false;
    m_awaitsStop = false;
    end(event.status == "error" ? Phase::Failed : Phase::Ended);
    m_stoppedTurnId.reset();
    m_phaseAt = call.startedAt;
    return true;
}

void TurnState::hearStep(const HookCall &call)
{
    using enum HookEvent::Kind;
    const HookEvent &event = call.event;
    if (event.kind == AfterTool || event.kind == ToolFailed)
        m_cards.remove(toolCallIdOf(call));
    // A subagent may go on after the turn has ended.
    if ((event.kind != BeforeShell && event.kind != BeforeTool) || event.isOfSubagent())
        return;
    if (!m_hasLog)
        m_cards.clear();
    const bool isNewTurn = !event.turnId.isEmpty() && event.turnId != m_turnId &&
                           (event.turnId != m_previousTurnId || m_turnId.isEmpty());
    if (isNewTurn) {
        // A Stop from before we knew the turn's id is meant for this one.
        const bool isStopped =
            m_stoppedTurnId && (m_stoppedTurnId->isEmpty() || m_stoppedTurnId == event.turnId);
        setTurnId(event.turnId);
        m_awaitsStop = true;
        m_stoppedTurnId = isStopped ? std::optional(m_turnId) : std::nullopt;
    }
    if (call.startedAt >= m_phaseAt || (isNewTurn && !call.isRepeat))
        resume(call.startedAt);
}

void TurnState::setTurnId(const QString &turnId)
{
    if (!m_turnId.isEmpty())
        m_previousTurnId = m_turnId;
    m_turnId = turnId;
}

} // namespace cr::cursor
