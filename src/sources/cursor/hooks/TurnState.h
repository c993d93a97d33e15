#pragma once

#include "model/HookEvent.h"
#include "sources/cursor/disk/CursorLog.h"

#include <QMap>

namespace cr::cursor {

/// Whether a chat's agent works, waits at the desk or has finished. The hooks and the log both tell, neither
/// always, and the log a little later, so each piece of news counts by its own time.
class TurnState
{
public:
    enum class Phase { Unknown, Working, Ended, Failed };

    /// One of Cursor's own, which our hook has asked for.
    struct Card {
        HookCall call;
        QDateTime askedAt;
    };

    /// False for the stop of a turn that another has replaced.
    bool hear(const HookCall &call);
    void read(const LogEvent &event);
    /// By the transcript, which was last written at that time.
    void endAsWritten(Phase phase, const QDateTime &at);
    /// For a turn whose beginning was missed.
    void resume(const QDateTime &at);
    /// Cursor has gone at that time, and with it any turn.
    void interrupt(const QDateTime &at);
    void noteSign(const QDateTime &at) { m_lastSignAt = std::max(m_lastSignAt, at); }
    /// The call's hook has answered `ask`.
    void addCard(const HookCall &call);

    /// From now on, each step of that turn and its subagents is denied. An empty id means the turn that calls
    /// next.
    void stop(const QString &turnId) { m_stoppedTurnId = turnId; }
    const std::optional<QString> &stoppedTurnId() const { return m_stoppedTurnId; }

    /// Whether the turn that made this call is over. A subagent outlasts its turn, unless that was aborted.
    bool isObsolete(const HookCall &call) const;

    Phase phase() const { return m_phase; }
    bool hasEnded() const { return m_phase == Phase::Ended || m_phase == Phase::Failed; }
    /// Empty while it is not known.
    const QString &turnId() const { return m_turnId; }
    const QDateTime &lastSignAt() const { return m_lastSignAt; }
    /// By tool call id.
    const QMap<QString, Card> &cards() const { return m_cards; }
    /// Invalid unless the log says that the chat waits.
    const QDateTime &waitsSince() const { return m_wait.at; }
    bool waitsAtDesk() const { return waitsSince().isValid() || !m_cards.isEmpty(); }
    bool hasLog() const { return m_hasLog; }
    /// Whether a prompt is all that tells of the turn, though the log would. Another tool's hook can refuse
    /// one.
    bool isOnlyPrompted() const { return m_hasLog && m_beganFromRest && m_lastSignAt == m_promptAt; }

private:
    void hearPrompt(const HookCall &call);
    bool hearStop(const HookCall &call);
    void hearStep(const HookCall &call);
    void dropCardsAnsweredBy(const HookCall &call);
    bool isReplacedTurn(const QString &turnId, const QDateTime &at) const;
    void setTurnId(const QString &turnId);
    void end(Phase phase);

    Phase m_phase = Phase::Unknown;
    QDateTime m_phaseAt;
    QDateTime m_lastSignAt;
    QDateTime m_promptAt;
    QDateTime m_abortedAt;
    QString m_turnId;
    QString m_previousTurnId;
    std::optional<QString> m_stoppedTurnId;
    QMap<QString, Card> m_cards;
    LogEvent m_wait;
    bool m_awaitsStop = false;
    bool m_awaitsReplacedStop = false; ///< The last prompt came in the middle of a turn.
    bool m_beganFromRest = false;
    bool m_hasLog = false;
};

} // namespace cr::cursor
