#pragma once

#include "base/Clock.h"

#include <chrono>

namespace cr {

/// The hub's sense of time.
struct Timing {
    Clock clock = systemTime;
    /// After this, an action without an effect is "not confirmed".
    std::chrono::milliseconds confirmWithin = std::chrono::seconds(5);
    /// An effect later than this is more likely someone at the desk than our click.
    std::chrono::milliseconds correctClickWithin = std::chrono::seconds(60);
    /// A prompt that has waited this long asks before it goes.
    std::chrono::milliseconds askAfter = std::chrono::minutes(10);
    /// How long an operation waits for someone to stop typing.
    std::chrono::milliseconds waitForTypist = std::chrono::seconds(60);
    std::chrono::milliseconds retryEvery = std::chrono::milliseconds(500);
};

} // namespace cr
