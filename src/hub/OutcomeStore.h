#pragma once

#include "base/Database.h"
#include "model/Command.h"

namespace cr {

/// The outcomes of the newest 10,000 commands, on disk, so that no command id is carried out twice.
class OutcomeStore
{
public:
    explicit OutcomeStore(Database &database);

    Result<std::optional<Outcome>> find(const QString &commandId) const;
    Result<> save(const QString &commandId, const Outcome &outcome);

private:
    Database &m_database;
};

} // namespace cr
