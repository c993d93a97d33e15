#pragma once

#include "base/Result.h"

#include <QSqlDatabase>
#include <QSqlRecord>
#include <QVariant>

#include <functional>
#include <memory>

namespace cr {

namespace code {
inline constexpr char storage[] = "storage";
inline constexpr char damagedFile[] = "damaged_file";
} // namespace code

/// A locked file or a full disk is no reason to call it damaged.
bool meansDamage(const QSqlError &error);

/// The statements that take the schema from one version to the next.
using Migration = QStringList;

/// One SQLite file. A write is on disk when its call returns.
class Database
{
public:
    /// With `Later`, a transaction does not wait for the disk. It survives our crash, but perhaps not a power
    /// cut.
    enum class Flush { Now, Later };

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
    Result<> transaction(const std::function<Result<>()> &work, Flush flush = Flush::Now);

    /// Fails while the trouble that a statement ran into lasts: until a write works again, or for damage,
    /// until the next start.
    Result<> checkHealth();

private:
    explicit Database(const QString &path);

    Result<> checkIntegrity();
    Result<> migrate(const QList<Migration> &migrations);
    Error failure(const QString &cause) const;
    Error noteFailure(const QSqlError &error);

    QSqlDatabase m_connection;
    bool m_hasFailed = false;
    std::optional<Error> m_damage;
};

} // namespace cr
