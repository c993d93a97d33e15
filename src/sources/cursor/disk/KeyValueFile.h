#pragma once

#include "base/Result.h"

#include <QHash>
#include <QSqlDatabase>
#include <QVariant>

namespace cr::cursor {

/// A short-lived, read-only connection to the key-value table in Cursor's database, for one thread.
class KeyValueFile
{
public:
    enum class Access {
        Live,   ///< Shares the file with Cursor, and sees its write-ahead log.
        AtRest, ///< Takes no lock and makes no side files; right only while nobody writes.
    };

    /// All that is ever read from the table that also has the sign-in keys.
    enum class Item { ChatHeaders, UserSettings };

    struct Value {
        QByteArray bytes; ///< Empty if the key is missing or the value too large.
        bool isTooLarge = false;
    };

    /// The only query that takes any key, so the table with the sign-in keys is out of reach. A blob's size
    /// is known without reading it; the length of a text would be in characters, hence the cast.
    static constexpr char lookup[] =
        "SELECT CASE WHEN (CASE typeof(value) WHEN 'blob' THEN length(value) "
        "ELSE length(CAST(value AS BLOB)) END) > ? THEN 0 ELSE CAST(value AS BLOB) END "
        "FROM cursorDiskKV WHERE key = ?";

    KeyValueFile(const QString &path, Access access);
    ~KeyValueFile();
    Q_DISABLE_COPY_MOVE(KeyValueFile)

    /// Fails unless the table is there and can be searched without reading all of it.
    Result<> open();
    Result<Value> value(const QString &key, int maxBytes) const;
    /// Each of these exists only in some versions of Cursor. Empty if missing or too large.
    QHash<QString, QByteArray> chatHeaders(const QStringList &composerIds, int maxBytes) const;
    Result<QByteArray> item(Item item, int maxBytes) const;
    QStringList recentChatIds(int count) const;

    Error unknownLayout(const QString &cause) const;

private:
    Result<QVariant> firstCell(const QString &sql, const QVariantList &parameters, int column) const;
    Error failure(const QSqlError &error) const;

    QString m_shownPath;
    QSqlDatabase m_connection;
};

} // namespace cr::cursor
