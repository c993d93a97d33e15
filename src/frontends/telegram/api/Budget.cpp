#include "frontends/telegram/api/Budget.h"

#include <QJsonArray>

#include <algorithm>
#include <array>

using namespace std::chrono_literals;

namespace cr::telegram {
namespace {

using Time = Budget::Time;

/// A second more than Telegram's, since the two clocks are not one.
constexpr Time minute = 61s;
constexpr Time pace = 1s;

struct Allowance {
    int inGroup;   ///< It goes while the last minute has seen fewer writes than this.
    int inPrivate; ///< The same.
    int burst;     ///< How many writes it may be ahead of the pace.
};

/// By priority.
constexpr std::array<Allowance, 5> allowances{
    {{20, 58, 2}, {15, 53, 1}, {13, 48, 0}, {12, 45, 0}, {6, 25, 0}}};

qsizetype countSince(const QList<Time> &times, Time since)
{
    return std::ranges::count_if(times, [since](Time time) { return time > since; });
}

void note(QList<Time> &times, Time now)
{
    times.removeIf([now](Time time) { return time <= now - minute; });
    times.append(now);
}

} // namespace

bool Budget::allows(Priority priority, Time now, int underWay) const
{
    const Allowance &allowance = allowances.at(static_cast<size_t>(priority));
    const Time paceAllowsAt = std::max(m_paceAllowsAt, now) + (underWay - allowance.burst) * pace;
    return !isHeld(now) && now >= paceAllowsAt && (priority < Priority::Stream || now >= m_nextStreamAt) &&
           countSince(m_writes, now - minute) + underWay <
               (m_isGroup ? allowance.inGroup : allowance.inPrivate);
}

void Budget::spend(Priority priority, Time now)
{
    note(m_writes, now);
    m_paceAllowsAt = std::max(m_paceAllowsAt, now) + pace;
    // Spread over the minute, or streaming would rush and then stand still.
    if (priority == Priority::Stream)
        m_nextStreamAt = now + (m_isGroup ? 5'000ms : 1'400ms);
}

bool Budget::spendOnTyping(Time now)
{
    // Telegram allows 20 in 5 s, and 40 in 30 s.
    if (isHeld(now) || countSince(m_typings, now - 6s) >= 15 || countSince(m_typings, now - 32s) >= 38)
        return false;
    note(m_typings, now);
    return true;
}

bool Budget::isRested(Time now) const
{
    return !isHeld(now) && countSince(m_writes, now - minute) + countSince(m_typings, now - minute) == 0;
}

QJsonObject Budget::toJson(Time now) const
{
    QJsonArray ages;
    for (const Time time : m_writes)
        ages.append(static_cast<qint64>((now - time).count()));
    return {{"ages", ages},
            {"pacedFor", static_cast<qint64>((m_paceAllowsAt - now).count())},
            {"heldFor", static_cast<qint64>(heldFor(now).count())}};
}

void Budget::restore(const QJsonObject &json, Time savedAt)
{
    for (const QJsonValue age : json["ages"].toArray())
        m_writes.append(savedAt - Time(age.toInteger()));
    m_paceAllowsAt = savedAt + Time(json["pacedFor"].toInteger());
    spend(Priority::Reply, savedAt + pace); // One more may have been under way.
    holdUntil(savedAt + Time(json["heldFor"].toInteger()));
}

} // namespace cr::telegram
