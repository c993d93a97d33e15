#pragma once

#include "sources/cursor/Snapshot.h"
#include "sources/cursor/hooks/HookedChat.h"

namespace cr {
class Inbox;
}

namespace cr::cursor {

/// What a chat's snapshot depends on besides the chat.
struct HookedContext {
    const Inbox &inbox;
    ChatHeader header;
    Health route;
    bool runsEverything = false;
    QDateTime now;
};

Snapshot snapshotOf(const HookedChat &chat, const HookedContext &context);

QString requestKeyOf(const HookCall &call);
/// Whether a held hook stands behind it.
bool isHeldRequest(const Request &request);
/// Why a prompt for a chat that is not working has to wait.
QString whyNotWakeable();

} // namespace cr::cursor
