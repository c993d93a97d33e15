#pragma once

#include <chrono>
#include <optional>

namespace cr {

/// Since the last key or mouse input anywhere on the desktop, on a system that tells a console program.
std::optional<std::chrono::milliseconds> userIdleTime();

} // namespace cr
