#pragma once

#include "model/Check.h"
#include "model/Folder.h"
#include "ports/ChatSource.h"
#include "sources/cursor/disk/ChatDatabase.h"

#include <QObject>

#include <qcorotask.h>

namespace cr::cursor {

/// What Cursor keeps on disk, as the hub's values: a source that does not depend on markup.
class StoredContent : public QObject
{
public:
    /// An empty path means Cursor's usual place.
    explicit StoredContent(const QString &databasePath);

    void setDatabasePath(const QString &databasePath);
    ChatDatabase &database() { return m_database; }

    /// Looks up a chat's folder, and calls back once. If the database cannot be read it is unknown.
    void findFolder(const QString &chatId, std::function<void(Folder)> reply);
    /// The page of messages before `beforeId`, or the newest.
    QCoro::Task<Result<Messages>> messages(QString chatId, QString beforeId);
    /// `workspacePath` may be empty.
    static QCoro::Task<Result<PlanText>> plan(Plan card, QString workspacePath);

    /// As of the last look, which each call renews for the next.
    Check check();

private:
    QCoro::Task<> renewCheck();

    ChatDatabase m_database;
    Check m_check{"chat database", Check::State::Degraded, "Cursor's database has not been opened yet.",
                  "Ask again in a moment."};
};

} // namespace cr::cursor
