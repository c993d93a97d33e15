#include "services/access/PairingCodes.h"

#include "base/Random.h"

#include <QCryptographicHash>
#include <QRegularExpression>

#include <algorithm>

namespace cr {
namespace {

constexpr QStringView alphabet = u"0123456789ABCDEFGHJKMNPQRSTVWXYZ"; // Crockford's: no I, L, O or U.
constexpr int codeLength = 10;
constexpr int lifetimeSeconds = 5 * 60;
constexpr qsizetype mostLiveCodes = 32;
constexpr int guessWindowSeconds = 60;
constexpr qsizetype guessesPerAddress = 10;
constexpr qsizetype guessesInAll = 200;

/// Comparing digests keeps the time taken from telling how much of a guess was right.
QByteArray digestOfCode(const QString &typed)
{
    static const QRegularExpression filler("[^0-9A-Z]");
    const QString plain =
        typed.toUpper().remove(filler).replace(u'O', u'0').replace(u'I', u'1').replace(u'L', u'1');
    return QCryptographicHash::hash(plain.toLatin1(), QCryptographicHash::Sha256);
}

} // namespace

PairingCodes::PairingCodes(Clock clock) : m_clock(std::move(clock)) {}

PairingCode PairingCodes::issue()
{
    QString text;
    for (const char byte : randomBytes(codeLength))
        text += alphabet[static_cast<quint8>(byte) % alphabet.size()];
    m_codes.append({text.insert(codeLength / 2, u'-'), m_clock().addSecs(lifetimeSeconds)});
    if (m_codes.size() > mostLiveCodes)
        m_codes.removeFirst();
    m_wrongGuesses.clear();
    return m_codes.last();
}

Result<> PairingCodes::redeem(const QString &typed, const QHostAddress &from)
{
    const QDateTime now = m_clock();
    m_codes.removeIf([&now](const PairingCode &issued) { return issued.expiresAt <= now; });
    m_wrongGuesses.removeIf(
        [&now](const Guess &guess) { return qAbs(guess.at.secsTo(now)) >= guessWindowSeconds; });
    if (m_wrongGuesses.size() >= guessesInAll ||
        std::ranges::count(m_wrongGuesses, from, &Guess::from) >= guessesPerAddress)
        return Error{code::tooManyGuesses,
                     "Too many wrong codes. Wait a minute, or get a new code on the computer."};

    const QByteArray digest = digestOfCode(typed);
    if (m_codes.removeIf(
            [&digest](const PairingCode &issued) { return digestOfCode(issued.text) == digest; }) > 0)
        return {};
    m_wrongGuesses.append({from, now});
    return Error{code::badCode, "That code is wrong, used or expired. Get a new one on the computer: choose "
                                "Pair a phone, or run cursor-remote-cli pair."};
}

} // namespace cr
