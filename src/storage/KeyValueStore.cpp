#include "storage/KeyValueStore.h"

#include "base/Logging.h"

namespace cr {

QString recall(Database &database, const QString &name)
{
    const auto rows = database.rowsOrNone("SELECT value FROM remembered WHERE name = ?", {name});
    return rows.isEmpty() ? QString() : rows.first().value(0).toString();
}

void remember(Database &database, const QString &name, const QString &value)
{
    warnIfFailed(database.run("REPLACE INTO remembered VALUES (?, ?)", {name, value}));
}

} // namespace cr
