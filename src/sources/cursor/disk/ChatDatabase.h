#pragma once

#include "base/Result.h"
#include "sources/cursor/disk/ChatEntry.h"
#include "sources/cursor/disk/ChatHeaders.h"

#include <QFuture>
#include <QList>

namespace cr::cursor {

struct StoredPage {
    QString title;
    QList<ChatEntry> messages; ///< Oldest first.
    bool hasOlder = false;
};

struct StoredOverview {
    QHash<QString, ChatHeader> headers;
    bool runsEverything = false; ///< Read only with the recent chats.
};

/// Cursor's own record of its chats, which can lag behind the screen. Each request opens the file read-only
/// on a worker thread; its future always finishes, also when this object dies.
///
/// Error codes: database_missing, database_unreadable, database_locked, database_damaged, unknown_layout,
/// unknown_chat, unknown_anchor, chat_too_large.
class ChatDatabase
{
public:
    /// `path` names state.vscdb; nothing is opened yet.
    explicit ChatDatabase(QString path);

    const QString &path() const { return m_path; }

    /// Up to `count` messages just before the bubble `beforeId`, or the newest if that is empty.
    QFuture<Result<StoredPage>> read(const QString &composerId, const QString &beforeId, int count);
    /// The headers of those chats, and of the `recentCount` that Cursor changed last.
    QFuture<Result<StoredOverview>> overview(const QStringList &composerIds, int recentCount);
    /// Whether the file opens and has a layout that we know; the error says why not and what to do.
    QFuture<Result<>> check();

private:
    QString m_path;
};

/// Where Cursor keeps state.vscdb on this system.
QString defaultCursorDatabasePath();

} // namespace cr::cursor
