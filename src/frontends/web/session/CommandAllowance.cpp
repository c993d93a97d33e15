#include "frontends/web/session/CommandAllowance.h"

#include <algorithm>

namespace cr::web {

Result<> CommandAllowance::spend(Time now)
{
    constexpr std::chrono::milliseconds oneTakes{10};
    constexpr int maxSavedUp = 1'000;
    const Time wholeAgainAt = std::max(m_wholeAgainAt, now) + oneTakes;
    if (wholeAgainAt - now > maxSavedUp * oneTakes)
        return Error{code::tooManyCommands,
                     "This device is sending over 100 commands a second, so this one was "
                     "not looked at. Send it again in a moment, with the same commandId."};
    m_wholeAgainAt = wholeAgainAt;
    return {};
}

} // namespace cr::web
