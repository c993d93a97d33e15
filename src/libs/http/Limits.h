#pragma once

#include <QtGlobal>

#include <chrono>

namespace cr::http {

/// Qt's HTTP server has no limits of its own. A stranger is a peer that the handler does not trust.
struct Limits {
    qint64 headBytes = 16'384;
    qint64 bodyBytes = 1'000'000; ///< Also the largest WebSocket message.
    qint64 strangerBodyBytes = 16'384;
    /// With more than this left unread, a peer may ask for nothing more.
    qint64 unreadReplyBytes = 65'536;
    /// At either cap, a stranger makes room for the newcomer.
    int connections = 512;
    int connectionsPerAddress = 128;
    /// For a request to arrive whole, and for a new connection to send one.
    std::chrono::milliseconds requestDeadline{10'000};
    /// From a request to the next one. It must outlast a held long poll.
    std::chrono::milliseconds idleDeadline{60'000};

    qint64 largestBody(bool isTrusted) const { return isTrusted ? bodyBytes : strangerBodyBytes; }
};

} // namespace cr::http
