#pragma once

#include <QtGlobal>

#include <chrono>

namespace cr::http {

/// Qt's HTTP server has no limits of its own.
struct Limits {
    qint64 headBytes = 16'384;
    qint64 bodyBytes = 1'000'000; ///< Also the largest WebSocket message.
    qint64 unreadReplyBytes = 1'000'000;
    int connections = 512;
    int connectionsPerAddress = 128;
    /// For a request to arrive whole, and for a new connection to send one.
    std::chrono::milliseconds requestDeadline{10'000};
    /// From a request to the next one. It must outlast a held long poll.
    std::chrono::milliseconds idleDeadline{60'000};
};

} // namespace cr::http
