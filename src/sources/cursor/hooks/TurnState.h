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
        QString command;
        QString workingFolder;
        QDateTime since;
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
    void addCard(const QString &toolCallId, const Card &card);

    /// From now on, each step of this turn is denied.
    void stop() { m_stoppedTurnId = m_turnId; }
    void restoreStop(const QString &turnId) { m_stoppedTurnId = turnId; }
    const std::optional<QString> &stoppedTurnId() const { return m_stoppedTurnId; }

    Phase phase() const { return m_phase; }
    bool hasEnded() const { return m_phase == Phase::Ended || m_phase == Phase::Failed; }
    const QString &turnId() const { return m_turnId; }
    const QDateTime &lastSignAt() const { return m_lastSignAt; }
    const QMap<QString, Card> &cards() const { return m_cards; }
    /// Invalid unless the log says that the chat waits.
    const QDateTime &waitsSince() const { return m_waitsSince; }
    bool hasLog() const { return m_hasLog; }

private:
    bool isReplacedTurn(const QString &turnId, const QDateTime &at) const;
    bool hearStop(const HookCall &call);
    void hearStep(const HookCall &call);
    void setTurnId(const QString &turnId);
    void end(Phase phase);

    Phase m_phase = Phase::Unknown;
    QDateTime m_phaseAt;
    QDateTime m_lastSignAt;
    QString m_turnId;
    QString m_previousTurnId;
    QDateTime m_replacedAt; ///< When a prompt last came in the middle of a turn.
    std::optional<QString> m_stoppedTurnId;
    QMap<QString, Card> m_cards;
    QDateTime m_waitsSince;
    bool m_awaitsStop = false;
    bool m_hasLog = false;
};

} // namespace cr::cursor
