#pragma once

#include "model/Command.h"
#include "storage/Database.h"

#include <QCache>

namespace cr {

/// The outcomes of the newest 10,000 commands, on disk, so that no command id is carried out twice.
class OutcomeStore
{
public:
    explicit OutcomeStore(Database &database);

    /// Nothing for a new id. If the store cannot be read, a failure that says so.
    std::optional<Outcome> find(const QString &commandId) const;
    /// Before acting, so that a repeat of the id after a crash or a power cut finds this.
    Result<> markAsBegun(const QString &commandId);
    /// One that cannot be written is kept in memory.
    void save(const QString &commandId, const Outcome &outcome);
    void forget(const QString &commandId);

private:
    Result<> write(const QString &commandId, const Outcome &outcome, Database::Flush flush);

    Database &m_database;
    QCache<QString, Outcome> m_unwritten;
};

} // namespace cr
