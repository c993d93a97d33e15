#pragma once

#include "sources/cursor/Snapshot.h"
#include "sources/cursor/state/TrackedChat.h"

namespace cr {
class Inbox;
}

namespace cr::cursor {

/// The keys of the requests that no offer in the page stands behind.
namespace request_key {
inline constexpr char reveal[] = "reveal";
inline constexpr char offScreen[] = "off-screen";
inline constexpr char unanswerable[] = "unanswerable";
} // namespace request_key

/// The window's health outranks the chat's own. Elements equal to one of `published` keep its pointer.
Snapshot snapshotOf(const QString &chatId, const TrackedChat &mirrored, const Window &window,
                    const Inbox &inbox, const Messages &published);

} // namespace cr::cursor
