#pragma once

#include "base/Database.h"

namespace cr {

QString stateDatabasePath(const QString &dataDir);

/// Opens the state database in `dataDir`, at the current schema.
Result<std::unique_ptr<Database>> openStateDatabase(const QString &dataDir);

} // namespace cr
