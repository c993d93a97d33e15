#include "libs/workspace/index/IndexFile.h"

#include "base/Random.h"
#include "libs/workspace/Confinement.h"
#include "storage/Database.h"

#include <QDir>
#include <QSqlError>

namespace cr::workspace {
namespace {

constexpr int indexVersion = 1;

QStringList filesOf(const QString &path)
{
    return {path, path + "-wal", path + "-shm", path + "-journal"};
}

} // namespace

IndexFile::IndexFile(QString root, QString path)
    : m_root(std::move(root)), m_path(std::move(path)), m_connectionName(randomToken(9))
{
    QSqlDatabase connection = QSqlDatabase::addDatabase("QSQLITE", m_connectionName);
    connection.setDatabaseName(m_path);
    if (!connection.open())
        m_failure = connection.lastError().text();
}

IndexFile::~IndexFile()
{
    m_statements.clear();
    QSqlDatabase::removeDatabase(m_connectionName);
    if (m_isDamaged)
        removeFiles();
}

Result<std::unique_ptr<IndexFile>> IndexFile::open(const QString &root)
{
    const auto folder = openAgencyFolder(root);
    if (!folder)
        return folder.error();
    const QString path = *folder + "/index.sqlite";
    for (const QString &name : filesOf(path)) {
        if (isLink(name))
            QFile::remove(name);
    }
    std::unique_ptr<IndexFile> file(new IndexFile(root, path));
    if (!file->prepareSchema() && file->m_isDamaged) {
        file.reset();
        file.reset(new IndexFile(root, path));
        file->prepareSchema();
    }
    if (const Result<> state = file->state(); !state)
        return state.error();
    return file;
}

bool IndexFile::prepareSchema()
{
    run("PRAGMA trusted_schema = OFF");
    run("PRAGMA synchronous = NORMAL");
    QSqlQuery &stored = run("PRAGMA user_version");
    const int version = stored.next() ? stored.value(0).toInt() : 0;
    stored.finish();
    if (version != 0) {
        m_isDamaged = version != indexVersion;
        return !m_isDamaged;
    }
    run("PRAGMA page_size = 16384");
    run("PRAGMA journal_mode = WAL").finish();
    run("CREATE TABLE IF NOT EXISTS files (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, size INTEGER, "
        "modified INTEGER, hash INTEGER, chunks INTEGER)");
    run("CREATE VIRTUAL TABLE IF NOT EXISTS chunks USING fts5(name, text, parts, first_line UNINDEXED, "
        "tokenize = 'unicode61 remove_diacritics 2')");
    // Gathering 8 MB of words at a time leaves less to merge.
    run("INSERT INTO chunks (chunks, rank) VALUES ('hashsize', 8000000)");
    run("CREATE TABLE IF NOT EXISTS vectors (chunk INTEGER PRIMARY KEY, model TEXT NOT NULL, vector BLOB)");
    run(QString("PRAGMA user_version = %1").arg(indexVersion));
    return m_failure.isEmpty();
}

QSqlQuery &IndexFile::run(const QString &sql, const QVariantList &parameters)
{
    std::unique_ptr<QSqlQuery> &statement = m_statements[sql];
    const bool isNew = !statement;
    if (isNew) {
        statement = std::make_unique<QSqlQuery>(QSqlDatabase::database(m_connectionName, false));
        statement->setForwardOnly(true);
    }
    statement->finish();
    if (!m_failure.isEmpty())
        return *statement;
    const bool isPrepared = !isNew || statement->prepare(sql);
    for (int at = 0; isPrepared && at < parameters.size(); ++at)
        statement->bindValue(at, parameters[at]);
    if (!isPrepared || !statement->exec()) {
        m_failure = statement->lastError().text();
        // Our statements are fixed, so a plain error means that the tables are not ours.
        m_isDamaged = meansDamage(statement->lastError()) || statement->lastError().nativeErrorCode() == "1";
    }
    return *statement;
}

Result<> IndexFile::state() const
{
    if (m_failure.isEmpty())
        return {};
    return Error{code::storage,
                 QString("Cannot use %1 (%2). ").arg(QDir::toNativeSeparators(m_path), m_failure) +
                     (m_isDamaged ? QString("It will be made anew; try again.")
                                  : QString("Check that its disk has room, then try again."))};
}

void IndexFile::removeFiles() const
{
    for (const QString &name : filesOf(m_path))
        QFile::remove(name);
}

} // namespace cr::workspace
