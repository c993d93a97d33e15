#pragma once

namespace cr::cursor {

/// What is at the debugging port.
enum class PortState {
    Unknown, ///< Not asked yet, or its windows are being attached.
    Closed,
    Silent, ///< It takes a connection, or might, but gives no HTTP answer.
    OtherProgram,
    NoWindow,
    Connected,
};

} // namespace cr::cursor
