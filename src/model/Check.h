#pragma once

#include <QList>
#include <QString>

#include <functional>

namespace cr {

/// Whether one thing works: a capability of a chat, or a part of the set-up.
struct Check {
    enum class State { Works, Degraded, Unavailable };

    QString name;
    State state = State::Works;
    QString reason;
    QString fix;

    bool operator==(const Check &) const = default;
};

/// Anything that `doctor` asks.
using SetupCheck = std::function<QList<Check>()>;

} // namespace cr
