#pragma once

#include "base/Result.h"

#include <QSqlDatabase>
#include <QSqlRecord>
#include <QVariant>

#include <functional>
#include <memory>

namespace cr {

namespace code {
inline constexpr char damagedFile[] = "damaged_file";
}

/// The statements that take the schema from one version to the next.
using Migration = QStringList;

/// One SQLite file. A write is on disk when its call returns.
class Database
{
public:
    /// Opens or creates the file and applies the migrations that it lacks. A file that is not a sound
    /// database fails with `damagedFile`, and is not written to.
    static Result<std::unique_ptr<Database>> open(const QString &path, const QList<Migration> &migrations);

    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    Result<QList<QSqlRecord>> query(const QString &sql, const QVariantList &parameters = {});
    /// For a read whose failure changes nothing that the caller could do. That is logged.
    QList<QSqlRecord> rowsOrNone(const QString &sql, const QVariantList &parameters = {});
    Result<> run(const QString &sql, const QVariantList &parameters = {});

    /// Keeps all of the writes that `work` makes, or none.
    Result<> transaction(const std::function<Result<>()> &work);

private:
    explicit Database(const QString &path);

    Result<> checkIntegrity();
    Result<> migrate(const QList<Migration> &migrations);
    Error failure(const QString &cause) const;

    QSqlDatabase m_connection;
};

} // namespace cr
