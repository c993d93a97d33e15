#include "sources/cursor/hooks/AwayDetection.h"

#include "platform/UserIdle.h"

namespace cr::cursor {

bool isAway(Settings::Away setting, OpenScreen openScreen)
{
    constexpr std::chrono::milliseconds awayAfter = std::chrono::minutes(2);
    if (setting != Settings::Away::Auto)
        return setting == Settings::Away::On;
    if (!openScreen)
        return userIdleTime().value_or(awayAfter) >= awayAfter;
    const auto screen = openScreen();
    return !screen || (*screen)->idleTime() >= awayAfter || (*screen)->isLocked();
}

} // namespace cr::cursor
