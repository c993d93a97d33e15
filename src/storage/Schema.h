#pragma once

#include "storage/Database.h"

namespace cr {

QString stateDatabasePath(const QString &dataDir);

/// Opens the state database in `dataDir`, at the current schema.
Result<std::unique_ptr<Database>> openStateDatabase(const QString &dataDir);
/// The same tables, empty, and gone with the object.
Result<std::unique_ptr<Database>> openStateInMemory();

} // namespace cr
