#include "sources/cursor/hooks/ChatIndex.h"

#include "base/Clock.h"
#include "base/Logging.h"

namespace cr::cursor {

ChatIndex::ChatIndex(Database &database) : m_database(database) {}

QList<ChatIndex::Entry> ChatIndex::load(const QDateTime &oldest)
{
    QList<Entry> entries;
    for (const QSqlRecord &row : m_database.rowsOrNone("SELECT * FROM hooked_chats ORDER BY heard_at")) {
        Folder root{Folder::Kind::Unknown, row.value("root").toString(),
                    row.value("distribution").toString()};
        if (!root.path.isEmpty())
            root.kind = root.distribution.isEmpty() ? Folder::Kind::Local : Folder::Kind::Wsl;
        const Entry entry{row.value("chat_id").toString(), root, row.value("transcript").toString(),
                          row.value("is_stopped").toBool()
                              ? std::optional(row.value("stopped_turn").toString())
                              : std::nullopt,
                          fromIsoTime(row.value("heard_at").toString())};
        m_saved.insert(entry.chatId, entry);
        if (entry.heardAt < oldest)
            remove(entry.chatId);
        else
            entries.append(entry);
    }
    return entries;
}

void ChatIndex::save(const Entry &entry)
{
    constexpr qint64 timePrecisionSeconds = 600;
    const Entry saved = m_saved.value(entry.chatId);
    if (saved.heardAt.isValid() && saved.root == entry.root && saved.transcriptPath == entry.transcriptPath &&
        saved.stoppedTurnId == entry.stoppedTurnId &&
        saved.heardAt.secsTo(entry.heardAt) < timePrecisionSeconds)
        return;
    m_saved.insert(entry.chatId, entry);
    const auto write = [&] {
        return m_database.run("INSERT OR REPLACE INTO hooked_chats VALUES (?, ?, ?, ?, ?, ?, ?)",
                              {entry.chatId, entry.root.path, entry.root.distribution, entry.transcriptPath,
                               entry.stoppedTurnId.has_value(), entry.stoppedTurnId.value_or(QString()),
                               toIsoTime(entry.heardAt)});
    };
    warnIfFailed(m_database.transaction(write, Database::Flush::Later));
}

void ChatIndex::remove(const QString &chatId)
{
    const auto write = [&] { return m_database.run("DELETE FROM hooked_chats WHERE chat_id = ?", {chatId}); };
    if (m_saved.remove(chatId))
        warnIfFailed(m_database.transaction(write, Database::Flush::Later));
}

} // namespace cr::cursor
