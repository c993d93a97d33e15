#pragma once

#include <QJsonObject>
#include <QList>

#include <algorithm>
#include <chrono>

namespace cr::telegram {

/// What a write is for. The earlier, the sooner it goes, and the more of the budget it may use.
enum class Priority {
    Request, ///< Alone may use the reserve.
    Reply,   ///< To something that a user did.
    Final,   ///< What a finished turn has left to say.
    Stream,
    Extra, ///< Only while little else is going on.
};

/// The writes that one Telegram chat may still take: in a group 20 a minute, all topics together, and in any
/// chat about one a second. Times are on any clock that never goes back.
class Budget
{
public:
    using Time = std::chrono::milliseconds;

    explicit Budget(bool isGroup) : m_isGroup(isGroup) {}

    /// `underWay` writes have left and not yet come back.
    bool allows(Priority priority, Time now, int underWay) const;
    /// Call when the answer is in: Telegram has counted the write by then.
    void spend(Priority priority, Time now);

    /// Typing has a budget of its own. False if that is used up.
    bool spendOnTyping(Time now);

    /// Telegram has said to wait.
    void holdUntil(Time time) { m_heldUntil = std::max(m_heldUntil, time); }
    Time heldFor(Time now) const { return std::max(m_heldUntil - now, Time(0)); }
    /// Whether it is as good as a new one.
    bool isRested(Time now) const;

    /// For a later run, which has a clock of its own: how long ago each write was, and the wait that is left.
    QJsonObject toJson(Time now) const;
    void restore(const QJsonObject &json, Time savedAt);

private:
    bool isHeld(Time now) const { return now < m_heldUntil; }

    bool m_isGroup;
    QList<Time> m_writes;
    QList<Time> m_typings;
    Time m_heldUntil{0};
    Time m_paceAllowsAt{0};
    Time m_nextStreamAt{0};
};

} // namespace cr::telegram
