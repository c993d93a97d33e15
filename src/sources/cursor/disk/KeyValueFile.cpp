#include "sources/cursor/disk/KeyValueFile.h"

#include "base/Random.h"

#include <QDir>
#include <QSqlError>
#include <QSqlQuery>
#include <QUrl>

namespace cr::cursor {
namespace {

/// SQLite's primary result codes.
enum SqliteCode { BadSql = 1, Busy = 5, Locked = 6, Corrupt = 11, LockProtocol = 15, NotADatabase = 26 };

/// Not QUrl::fromLocalFile(), which makes a network share's server the host; SQLite refuses that.
QString sqliteUri(const QString &absolutePath, KeyValueFile::Access access)
{
    QString uri = QString::fromLatin1(QUrl::toPercentEncoding(absolutePath, "/:"));
    uri.prepend(uri.startsWith(u'/') ? QString("file://") : QString("file:///"));
    if (access == KeyValueFile::Access::AtRest)
        uri += "?immutable=1";
    return uri;
}

} // namespace

KeyValueFile::KeyValueFile(const QString &path, Access access)
    : m_shownPath(QDir::toNativeSeparators(path)),
      m_connection(QSqlDatabase::addDatabase("QSQLITE", randomToken(9)))
{
    m_connection.setDatabaseName(sqliteUri(path, access));
    m_connection.setConnectOptions("QSQLITE_OPEN_READONLY;QSQLITE_OPEN_URI;QSQLITE_BUSY_TIMEOUT=250");
}

KeyValueFile::~KeyValueFile()
{
    const QString name = m_connection.connectionName();
    m_connection = {};
    QSqlDatabase::removeDatabase(name);
}

Result<> KeyValueFile::open()
{
    if (!m_connection.open())
        return failure(m_connection.lastError());
    const auto plan = firstCell("EXPLAIN QUERY PLAN " + QString(lookup), {0, QString("key")}, 3);
    if (!plan)
        return plan.error();
    // Without an index, each message would cost a pass over gigabytes.
    if (plan->toString().startsWith("SCAN"))
        return unknownLayout("its keys have no index");
    return {};
}

Result<KeyValueFile::Value> KeyValueFile::value(const QString &key, int maxBytes) const
{
    const auto cell = firstCell(lookup, {maxBytes, key}, 0);
    if (!cell)
        return cell.error();
    if (cell->typeId() == QMetaType::LongLong)
        return Value{.isTooLarge = true};
    return Value{.bytes = cell->toByteArray()};
}

QHash<QString, QByteArray> KeyValueFile::chatHeaders(const QStringList &composerIds, int maxBytes) const
{
    QSqlQuery statement(m_connection);
    statement.setForwardOnly(true);
    if (!statement.prepare(
            "SELECT composerId, CAST(value AS BLOB) FROM composerHeaders WHERE composerId IN (" +
            QStringList(composerIds.size(), QString(u'?')).join(u',') + ") AND length(value) <= ?"))
        return {};
    for (const QString &composerId : composerIds)
        statement.addBindValue(composerId);
    statement.addBindValue(maxBytes);
    QHash<QString, QByteArray> headers;
    for (statement.exec(); statement.next();)
        headers.insert(statement.value(0).toString(), statement.value(1).toByteArray());
    return headers;
}

Result<QByteArray> KeyValueFile::item(Item item, int maxBytes) const
{
    const QString key = item == Item::ChatHeaders
                            ? QString("composer.composerHeaders")
                            : QString("src.vs.platform.reactivestorage.browser.reactiveStorageServiceImpl."
                                      "persistentStorage.applicationUser");
    const auto cell = firstCell(
        "SELECT CAST(value AS BLOB) FROM ItemTable WHERE key = ? AND length(value) <= ?", {key, maxBytes}, 0);
    return cell ? Result<QByteArray>(cell->toByteArray()) : cell.error();
}

QStringList KeyValueFile::recentChatIds(int count) const
{
    const auto cell =
        firstCell("SELECT group_concat(composerId, char(10)) FROM (SELECT composerId FROM composerHeaders "
                  "WHERE NOT coalesce(isArchived, 0) AND NOT coalesce(isSubagent, 0) "
                  "ORDER BY coalesce(lastUpdatedAt, createdAt) DESC LIMIT ?)",
                  {count}, 0);
    return cell ? cell->toString().split(u'\n', Qt::SkipEmptyParts) : QStringList();
}

Result<QVariant> KeyValueFile::firstCell(const QString &sql, const QVariantList &parameters, int column) const
{
    QSqlQuery statement(m_connection);
    statement.setForwardOnly(true);
    if (!statement.prepare(sql))
        return failure(statement.lastError());
    for (const QVariant &parameter : parameters)
        statement.addBindValue(parameter);
    if (!statement.exec())
        return failure(statement.lastError());
    return statement.next() ? statement.value(column) : QVariant();
}

Error KeyValueFile::unknownLayout(const QString &cause) const
{
    return {"unknown_layout",
            QString("%1 has a layout that we do not know (%2); check that CURSOR_DB_PATH names "
                    "Cursor's state.vscdb, or update CursorRemote.")
                .arg(m_shownPath, cause)};
}

Error KeyValueFile::failure(const QSqlError &error) const
{
    // The upper bits refine the code.
    switch (error.nativeErrorCode().toInt() & 0xff) {
    case BadSql:
        return unknownLayout(error.databaseText());
    case Busy:
    case Locked:
    case LockProtocol:
        return {
            "database_locked",
            QString("%1 is locked by Cursor or another program; try again in a moment.").arg(m_shownPath)};
    case Corrupt:
    case NotADatabase:
        return {"database_damaged",
                QString("%1 is damaged or is not a database; check that CURSOR_DB_PATH names "
                        "Cursor's state.vscdb, or restart Cursor.")
                    .arg(m_shownPath)};
    default:
        return {"database_unreadable",
                QString("Cannot read %1 (%2); check its permissions.").arg(m_shownPath, error.text())};
    }
}

} // namespace cr::cursor
