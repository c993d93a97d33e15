#pragma once

#include "sources/cursor/disk/ChatDatabase.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace cr::cursor {

/// Generously, how long Cursor may take to save what it shows.
inline constexpr qint64 databaseLagSeconds = 120;

/// The headers of Cursor's chats and its run mode, read again when its database changes.
class ChatCatalog : public QObject
{
    Q_OBJECT

public:
    explicit ChatCatalog(ChatDatabase &database);

    void follow(const QString &chatId);
    void forget(const QString &chatId) { m_followed.remove(chatId); }
    /// Also reads the headers of that many recent chats, and the run mode.
    void followRecent(int count);
    /// Follows the chat. Until then a change is noticed within a second or so, and otherwise more slowly.
    void expectChangesUntil(const QString &chatId, const QDateTime &time);
    /// Reads now, if the database has changed.
    void refresh();

    const QHash<QString, ChatHeader> &headers() const { return m_overview.headers; }
    /// False also if that is not known.
    bool runsEverything() const { return m_overview.runsEverything; }

signals:
    void headerChanged(const QString &chatId);
    /// The database has changed, or what is followed has.
    void wasRead();

private:
    void refreshSoon();
    void take(const Result<StoredOverview> &overview);

    ChatDatabase &m_database;
    QHash<QString, QDateTime> m_followed; ///< Until when a change to each is expected.
    int m_recentCount = 0;
    StoredOverview m_overview;
    QString m_stamp; ///< Of the files as they were last read.
    QTimer m_next;
    QElapsedTimer m_reading; ///< Invalid unless a reading is under way.
};

} // namespace cr::cursor
