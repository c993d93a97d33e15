#pragma once

#include "model/Folder.h"
#include "sources/cursor/disk/KeyValueFile.h"

#include <QDateTime>
#include <QHash>

namespace cr::cursor {

/// What Cursor's list of chats says about one.
struct ChatHeader {
    QString title;
    QString project;
    Folder folder; ///< The chat's worktree, if it has one.
    bool isWorktree = false;
    bool isListed = true; ///< False for a draft, a subagent's chat and an archived one.
    QDateTime updatedAt;

    bool operator==(const ChatHeader &) const = default;
};

/// By chat id: those of `chatIds` that Cursor has saved, and the `recentCount` that it changed last.
QHash<QString, ChatHeader> readChatHeaders(const KeyValueFile &file, const QStringList &chatIds,
                                           int recentCount);

/// Whether Cursor's run mode is Run Everything, in which it shows no card of its own for a command.
bool readRunsEverything(const KeyValueFile &file);

} // namespace cr::cursor
