#pragma once

#include "base/Clock.h"

namespace cr {

struct AlertTiming {
    Clock clock = systemTime;
    /// Requests that come together are told together, and one that is answered at once is not told.
    std::chrono::milliseconds gather{300};
    /// For a command that is still being written, and a chat that is about to be shown.
    std::chrono::milliseconds takeShape{1'300};
    /// A card leaves the inbox for a moment when Cursor redraws it.
    std::chrono::milliseconds redraw{1'000};
    /// For an open page to say that it shows the subject.
    std::chrono::milliseconds glance{1'000};
    /// A reload is no loss.
    std::chrono::milliseconds loss{10'000};
    /// How often the clock is read for reminders and the end of quiet hours.
    std::chrono::milliseconds tick{5'000};
};

} // namespace cr
