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

/// A chat's folder: its worktree if it has one.
Folder folderOf(const HookedChat &chat, const ChatHeader &header);
QString requestKeyOf(const HookCall &call);
/// Why a prompt for a chat that is not working has to wait.
QString whyNotWakeable();

} // namespace cr::cursor
