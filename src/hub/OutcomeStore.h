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

    Result<std::optional<Outcome>> find(const QString &commandId) const;
    /// Before acting, so that a repeat of the id after a crash or a power cut finds this.
    Result<> markAsBegun(const QString &commandId);
    /// One that cannot be written is kept in memory.
    void save(const QString &commandId, const Outcome &outcome);

private:
    Result<> write(const QString &commandId, const Outcome &outcome, Database::Flush flush);

    Database &m_database;
    QCache<QString, Outcome> m_unwritten;
};

} // namespace cr
