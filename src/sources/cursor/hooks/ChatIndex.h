#pragma once

#include "model/Folder.h"
#include "storage/Database.h"

#include <QDateTime>
#include <QHash>

#include <optional>

namespace cr::cursor {

/// Where the chats that hooks have told of are, so that a restart finds them. It has none of their content.
class ChatIndex
{
public:
    struct Entry {
        QString chatId;
        Folder root;
        QString transcriptPath;
        std::optional<QString> stoppedTurnId;
        QDateTime heardAt;
    };

    explicit ChatIndex(Database &database);

    /// Those heard since `oldest`; the others are deleted.
    QList<Entry> load(const QDateTime &oldest);
    /// Writes only if more than the time has changed, or that by much.
    void save(const Entry &entry);
    void remove(const QString &chatId);

private:
    Database &m_database;
    QHash<QString, Entry> m_saved;
};

} // namespace cr::cursor
