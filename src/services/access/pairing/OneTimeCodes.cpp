#include "services/access/pairing/OneTimeCodes.h"

#include "base/Random.h"

#include <QCryptographicHash>
#include <QRegularExpression>

#include <algorithm>

namespace cr {
namespace {

constexpr qsizetype maxLiveCodes = 32;
constexpr int guessWindowSeconds = 60;
constexpr qsizetype guessesEach = 10;
constexpr qsizetype guessesInAll = 200;

QString makeTypeableCode()
{
    constexpr QStringView alphabet = u"0123456789ABCDEFGHJKMNPQRSTVWXYZ"; // Crockford's: no I, L, O or U.
    constexpr int length = 10;
    QString text;
    for (const char byte : randomBytes(length))
        text += alphabet[static_cast<quint8>(byte) % alphabet.size()];
    return text.insert(length / 2, u'-');
}

/// Comparing digests keeps the time taken from telling how much of a guess was right.
QByteArray digestOfCode(const QString &typed)
{
    static const QRegularExpression filler("[^0-9A-Z]");
    const QString plain =
        typed.toUpper().remove(filler).replace(u'O', u'0').replace(u'I', u'1').replace(u'L', u'1');
    return QCryptographicHash::hash(plain.toLatin1(), QCryptographicHash::Sha256);
}

} // namespace

OneTimeCodes::Kind OneTimeCodes::forPairing()
{
    return {makeTypeableCode, std::chrono::minutes(5),
            "That code is wrong, used or expired. Get a new one on the computer: choose Pair a phone, or run "
            "cursor-remote-cli pair."};
}

OneTimeCodes::Kind OneTimeCodes::forTelegram()
{
    return {[] { return QString::fromLatin1(randomBytes(16).toHex()); }, std::chrono::minutes(10),
            "That token is wrong, used or expired. Get a new one on the computer: open Telegram in the "
            "settings, or run cursor-remote-cli telegram-token."};
}

OneTimeCodes::OneTimeCodes(Kind kind, Clock clock) : m_kind(std::move(kind)), m_clock(std::move(clock)) {}

OneTimeCode OneTimeCodes::issue(const QString &deviceId)
{
    const QDateTime now = m_clock();
    m_codes.append({m_kind.make(), now.addSecs(m_kind.lifetime.count()), now, deviceId});
    if (m_codes.size() > maxLiveCodes)
        m_codes.removeFirst();
    m_wrongGuesses.clear();
    return m_codes.last();
}

Result<OneTimeCode> OneTimeCodes::redeem(const QString &typed, const QString &guesser)
{
    const QDateTime now = m_clock();
    m_codes.removeIf([&now](const OneTimeCode &issued) { return !issued.isGoodAt(now); });
    m_wrongGuesses.removeIf(
        [&now](const Guess &guess) { return qAbs(guess.at.secsTo(now)) >= guessWindowSeconds; });
    if (m_wrongGuesses.size() >= guessesInAll ||
        std::ranges::count(m_wrongGuesses, guesser, &Guess::by) >= guessesEach)
        return Error{code::tooManyGuesses,
                     "Too many wrong codes. Wait a minute, or get a new code on the computer."};

    if (const auto taken = take(typed))
        return *taken;
    m_wrongGuesses.append({guesser, now});
    return Error{code::badCode, m_kind.whenWrong};
}

bool OneTimeCodes::cancel(const QString &typed)
{
    return take(typed).has_value();
}

std::optional<OneTimeCode> OneTimeCodes::take(const QString &typed)
{
    const auto found = std::ranges::find(m_codes, digestOfCode(typed),
                                         [](const OneTimeCode &issued) { return digestOfCode(issued.text); });
    return found == m_codes.end() ? std::nullopt : std::optional(m_codes.takeAt(found - m_codes.begin()));
}

} // namespace cr
