#pragma once

#include "base/Result.h"

#include <chrono>

namespace cr::code {
inline constexpr char tooManyCommands[] = "too_many_commands";
}

namespace cr::web {

/// How many commands one device may send: 100 a second, of which it can save up 1,000.
class CommandAllowance
{
public:
    using Time = std::chrono::steady_clock::time_point;

    Result<> spend(Time now = std::chrono::steady_clock::now());

private:
    Time m_wholeAgainAt;
};

} // namespace cr::web
