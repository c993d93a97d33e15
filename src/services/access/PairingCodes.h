#pragma once

#include "base/Clock.h"
#include "base/Result.h"

#include <QHash>
#include <QHostAddress>

namespace cr {

namespace code {
inline constexpr char badCode[] = "bad_code";
inline constexpr char tooManyGuesses[] = "too_many_guesses";
} // namespace code

struct PairingCode {
    QString text; ///< Like "7KQ2M-X9WD4": 50 random bits.
    QDateTime expiresAt;
};

/// Single-use, short-lived codes. They live in memory only, so a restart ends them.
class PairingCodes
{
public:
    explicit PairingCodes(Clock clock);

    /// Also lifts the limit on guesses: the owner's way out when someone else has used it up.
    PairingCode issue();

    /// Uses up the code, however it is typed.
    Result<> redeem(const QString &typed, const QHostAddress &from);

private:
    struct Guess {
        QHostAddress from;
        QDateTime at;
    };

    Clock m_clock;
    QList<PairingCode> m_codes;
    QList<Guess> m_wrongGuesses;
};

} // namespace cr
