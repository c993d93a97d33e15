#pragma once

#include "model/Chat.h"

#include <QDeadlineTimer>
#include <QHash>
#include <QObject>

#include <chrono>

namespace cr {

class Roster;

/// Tells when an agent that was working has come to rest. A failure is a request, and no finish.
class FinishWatch : public QObject
{
    Q_OBJECT

public:
    /// An agent looks idle for a moment between two steps, and before the next prompt of its queue.
    static constexpr std::chrono::milliseconds usualRest{1'500};

    explicit FinishWatch(const Roster &roster, std::chrono::milliseconds rest = usualRest);

    /// From the first sign of work until the finish or the failure, waits for the user included.
    bool isInTurn(const QString &chatId) const { return m_turns.contains(chatId); }

signals:
    /// `isSure` is false for a chat that is out of sight, of which we know only that it no longer works.
    void finished(const QString &chatId, bool isSure);
    /// A hook has reported an end that the chat itself does not show.
    void endedUnseen(const cr::TurnEnd &end);

private:
    struct Turn {
        bool worksOutOfSight = false;
        int rest = 0; ///< Numbers the rest that it is in; 0 while it is in none.
    };

    void follow(const QString &chatId);
    void followReport(const TurnEnd &end);

    const Roster &m_roster;
    std::chrono::milliseconds m_rest;
    QHash<QString, Turn> m_turns;
    QHash<QString, QDeadlineTimer>
        m_justFinished; ///< A hook can come seconds after the chat has shown the same.
    int m_rests = 0;
};

} // namespace cr
