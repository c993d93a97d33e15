#pragma once

#include "model/Chat.h"
#include "model/Element.h"

namespace cr::cursor {

/// What one route, or all together, tell the hub about a chat.
struct Snapshot {
    Chat chat;
    Messages messages;
    QList<Request> requests;
};

} // namespace cr::cursor
