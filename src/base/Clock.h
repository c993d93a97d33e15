#pragma once

#include <QDateTime>

#include <chrono>
#include <functional>

namespace cr {

/// The wall clock, as a dependency.
using Clock = std::function<QDateTime()>;

/// A clock that goes back by more than this has been set, which leaves the age of anything older unknown.
inline constexpr std::chrono::seconds clockSlack{60};

inline QDateTime systemTime()
{
    return QDateTime::currentDateTimeUtc();
}

inline QString toIsoTime(const QDateTime &time)
{
    return time.toUTC().toString(Qt::ISODateWithMs);
}

inline QDateTime fromIsoTime(const QString &text)
{
    return QDateTime::fromString(text, Qt::ISODateWithMs);
}

} // namespace cr
