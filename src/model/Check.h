#pragma once

#include "base/Result.h"

#include <QList>
#include <QString>

#include <functional>
#include <optional>

namespace cr {

/// A fix that we can carry out ourselves.
struct Remedy {
    QString label;
    QString consent; ///< If set, the question that the user must say yes to first.
    std::function<Result<>()> carryOut;

    bool operator==(const Remedy &other) const { return label == other.label && consent == other.consent; }
};

/// The checks that a front end picks out by name.
namespace check_name {
inline constexpr char cursorProgram[] = "cursor program";
inline constexpr char cursor[] = "cursor";
inline constexpr char chat[] = "chat";
inline constexpr char debugger[] = "debugger";
inline constexpr char devices[] = "devices";
inline constexpr char hooks[] = "hooks";
inline constexpr char https[] = "https";
inline constexpr char httpsPort[] = "https port";
inline constexpr char ntfy[] = "ntfy";
inline constexpr char port[] = "port";
inline constexpr char push[] = "push";
inline constexpr char telegramBot[] = "telegram bot";
inline constexpr char telegramUsers[] = "telegram users";
inline constexpr char telegramChat[] = "telegram chat";
} // namespace check_name

/// Whether one thing works: a capability of a chat, or a part of the set-up.
struct Check {
    enum class State { Works, Degraded, Unavailable };

    QString name;
    State state = State::Works;
    QString reason;
    QString fix;
    std::optional<Remedy> remedy;
    bool isUrgent = false; ///< Worth interrupting the user for, since they would not expect it.
    QString waitsFor;      ///< The name of the check whose mending would mend this one too.

    bool operator==(const Check &) const = default;
};

/// Anything that `doctor` and the set-up window ask.
using SetupCheck = std::function<QList<Check>()>;

} // namespace cr
