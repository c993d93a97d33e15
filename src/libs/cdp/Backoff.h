#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

namespace cr::cdp {

/// Waits that double from a quarter of a second to three.
class Backoff
{
public:
    std::chrono::milliseconds next() { return std::exchange(m_wait, std::min(m_wait * 2, maxWait)); }
    void reset() { m_wait = shortest; }

private:
    static constexpr std::chrono::milliseconds shortest{250};
    static constexpr std::chrono::milliseconds maxWait{3'000};

    std::chrono::milliseconds m_wait = shortest;
};

} // namespace cr::cdp
