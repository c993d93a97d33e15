#pragma once

#include "base/Clock.h"
#include "base/Result.h"

#include <chrono>

namespace cr {

namespace code {
inline constexpr char badCode[] = "bad_code";
inline constexpr char tooManyGuesses[] = "too_many_guesses";
} // namespace code

struct OneTimeCode {
    QString text;
    QDateTime expiresAt;
    QDateTime issuedAt;
    QString deviceId; ///< Set if it moves that device's pairing, and makes no new one.

    /// Whether it is good now, and for that much longer.
    bool isGoodAt(const QDateTime &now, qint64 leadSeconds = 0) const
    {
        return now.addSecs(leadSeconds) < expiresAt && now.secsTo(issuedAt) <= clockSlack.count();
    }
};

/// Single-use, short-lived codes. They live in memory only, so a restart ends them.
class OneTimeCodes
{
public:
    struct Kind {
        QString (*make)();
        std::chrono::seconds lifetime;
        QString whenWrong;
    };

    /// Like "7KQ2M-X9WD4": 50 random bits, which can be typed.
    static Kind forPairing();
    /// 32 hex digits, which fit in a deep link. Making a group on the way takes a while.
    static Kind forTelegram();

    OneTimeCodes(Kind kind, Clock clock);

    /// Also lifts the limit on guesses: the owner's way out when someone else has used it up.
    OneTimeCode issue(const QString &deviceId = {});

    /// Uses up the code, however it is typed. `guesser` is an address or a user.
    Result<OneTimeCode> redeem(const QString &typed, const QString &guesser);
    /// Ends a code that others may have seen. False if it was no code.
    bool cancel(const QString &typed);

private:
    struct Guess {
        QString by;
        QDateTime at;
    };

    std::optional<OneTimeCode> take(const QString &typed);

    Kind m_kind;
    Clock m_clock;
    QList<OneTimeCode> m_codes;
    QList<Guess> m_wrongGuesses;
};

} // namespace cr
