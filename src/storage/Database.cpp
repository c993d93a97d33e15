#include "storage/Database.h"

#include "base/Logging.h"
#include "base/Random.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QScopeGuard>
#include <QSqlError>
#include <QSqlQuery>

namespace cr {

bool meansDamage(const QSqlError &error)
{
    constexpr int corrupt = 11;
    constexpr int notADatabase = 26;
    const int cause = error.nativeErrorCode().toInt() & 0xFF;
    return cause == corrupt || cause == notADatabase;
}

Database::Database(const QString &path) : m_connection(QSqlDatabase::addDatabase("QSQLITE", randomToken(9)))
{
    m_connection.setDatabaseName(path);
    // Another process writes only for moments. Waiting longer for its lock would block the event loop.
    m_connection.setConnectOptions("QSQLITE_BUSY_TIMEOUT=200");
}

Database::~Database()
{
    const QString name = m_connection.connectionName();
    m_connection = {};
    QSqlDatabase::removeDatabase(name);
}

Result<std::unique_ptr<Database>> Database::open(const QString &path, const QList<Migration> &migrations)
{
    std::unique_ptr<Database> database(new Database(path));
    // SQLite would take it for a new one, and what it held would be lost without a word.
    if (const QFileInfo file(path); file.isFile() && file.size() == 0)
        return Error{code::damagedFile, database->failure("it is empty").message};
    // A new one that could not be written must not be taken for such a loss.
    const auto removeIfEmpty = qScopeGuard([&] {
        if (const QFileInfo file(path); file.isFile() && file.size() == 0) {
            database.reset();
            QFile::remove(path);
        }
    });
    // SQLite would open it, and leave read-only journal files that outlast the user's fix.
    if (const QFileInfo file(path); file.exists() && !file.isWritable())
        return database->failure("it is read-only");
    if (!database->m_connection.open())
        return database->failure(database->m_connection.lastError().text());
    if (const auto checked = database->checkIntegrity(); !checked)
        return checked.error();
    // SQLite gives its journal files the same permissions.
    QFile::setPermissions(path, QFile::permissions(path) & (QFile::ReadOwner | QFile::WriteOwner));

    for (const QString &pragma :
         QStringList{"journal_mode = WAL", "synchronous = FULL", "secure_delete = ON"}) {
        if (const auto set = database->run("PRAGMA " + pragma); !set)
            return set.error();
    }
    if (const auto migrated = database->migrate(migrations); !migrated)
        return migrated.error();
    return database;
}

Result<QList<QSqlRecord>> Database::query(const QString &sql, const QVariantList &parameters)
{
    QSqlQuery statement(m_connection);
    statement.setForwardOnly(true);
    if (!statement.prepare(sql))
        return noteFailure(statement.lastError());
    for (const QVariant &parameter : parameters) {
        // Qt would store a default-constructed string as NULL.
        const bool isEmptyText = parameter.typeId() == QMetaType::QString && parameter.toString().isEmpty();
        statement.addBindValue(isEmptyText ? QVariant(QString("")) : parameter);
    }
    statement.exec();
    QList<QSqlRecord> rows;
    while (statement.next())
        rows.append(statement.record());
    if (statement.lastError().isValid())
        return noteFailure(statement.lastError());
    return rows;
}

QList<QSqlRecord> Database::rowsOrNone(const QString &sql, const QVariantList &parameters)
{
    const auto rows = query(sql, parameters);
    warnIfFailed(rows ? Result<>() : rows.error());
    return rows ? *rows : QList<QSqlRecord>();
}

Result<> Database::run(const QString &sql, const QVariantList &parameters)
{
    const auto rows = query(sql, parameters);
    return rows ? Result<>() : rows.error();
}

Result<> Database::transaction(const std::function<Result<>()> &work, Flush flush)
{
    Result<> result = flush == Flush::Later ? run("PRAGMA synchronous = NORMAL") : Result<>();
    if (result)
        result = run("BEGIN IMMEDIATE");
    if (result)
        result = work();
    if (result)
        result = run("COMMIT");
    if (!result)
        m_connection.rollback();
    if (flush == Flush::Later)
        warnIfFailed(run("PRAGMA synchronous = FULL"));
    return result;
}

Result<> Database::checkHealth()
{
    if (m_damage)
        return *m_damage;
    if (!std::exchange(m_hasFailed, false))
        return {};
    // As large as a real write, which the last free bytes would not hold.
    return transaction([this] {
        const Result<> written = run("CREATE TABLE probe AS SELECT zeroblob(65536)");
        return written ? run("DROP TABLE probe") : written;
    });
}

Result<> Database::checkIntegrity()
{
    QSqlQuery check(m_connection);
    const bool ran = check.exec("PRAGMA quick_check(1)") && check.next();
    if (ran && check.value(0).toString() == "ok")
        return {};
    if (!ran && !meansDamage(check.lastError()))
        return failure(check.lastError().databaseText());
    return Error{code::damagedFile,
                 failure(ran ? QString("it is malformed") : check.lastError().databaseText()).message};
}

Result<> Database::migrate(const QList<Migration> &migrations)
{
    const auto stored = query("PRAGMA user_version");
    if (!stored)
        return stored.error();
    const int version = stored->first().value(0).toInt();
    if (version > migrations.size())
        return Error{code::storage,
                     QString("%1 was written by a newer CursorRemote; use that version, or set "
                             "DATA_DIR to another folder.")
                         .arg(QDir::toNativeSeparators(m_connection.databaseName()))};
    if (version == migrations.size())
        return {};

    return transaction([&]() -> Result<> {
        for (const Migration &migration : migrations.mid(version)) {
            for (const QString &statement : migration) {
                if (auto applied = run(statement); !applied)
                    return applied;
            }
        }
        return run(QString("PRAGMA user_version = %1").arg(migrations.size()));
    });
}

Error Database::failure(const QString &cause) const
{
    return {code::storage,
            QString("Cannot use %1 (%2); check that DATA_DIR is writable and has free space, or "
                    "move the file away if it is damaged.")
                .arg(QDir::toNativeSeparators(m_connection.databaseName()), cause)};
}

Error Database::noteFailure(const QSqlError &error)
{
    m_hasFailed = true;
    Error explained = failure(error.databaseText());
    if (meansDamage(error))
        m_damage = explained;
    return explained;
}

} // namespace cr
