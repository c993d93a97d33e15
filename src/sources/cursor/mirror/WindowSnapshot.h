#pragma once

#include "sources/cursor/mirror/MirroredChat.h"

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

/// What the hub is told about a chat.
struct Snapshot {
    Chat chat;
    Messages messages;
    QList<Request> requests;

    /// The window's health outranks the chat's own. Elements equal to one of `published` keep its pointer.
    static Snapshot take(const QString &chatId, const MirroredChat &mirrored, const Window &window,
                         const Inbox &inbox, const Messages &published);
};

} // namespace cr::cursor
