#pragma once

#include "base/Result.h"

#include <QFuture>
#include <QJsonObject>
#include <QList>

namespace cr::cursor {

struct StoredMessage {
    enum class Kind { Human, Assistant, Tool };

    QString id; ///< The bubble's id.
    Kind kind;
    QString text; ///< Markdown for Assistant.
    QString toolCallId;
    QString action;  ///< For Tool: "Shell", "Read" and the like.
    QString details; ///< For Tool: the command, the file and the like.
};

struct StoredPage {
    QString title;
    QList<StoredMessage> messages; ///< Oldest first.
    bool hasOlder = false;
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

    /// Up to `count` messages just before the bubble `beforeId`, or the newest if that is empty.
    QFuture<Result<StoredPage>> read(const QString &composerId, const QString &beforeId, int count);
    /// The URI of the chat's folder, as Cursor stores it; empty if it names none.
    QFuture<Result<QJsonObject>> folderUri(const QString &composerId);
    /// Whether the file opens and has a layout that we know; the error says why not and what to do.
    QFuture<Result<>> check();

private:
    QString m_path;
};

/// Where Cursor keeps state.vscdb on this system.
QString defaultCursorDatabasePath();

} // namespace cr::cursor
