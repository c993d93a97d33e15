#pragma once

#include "storage/Database.h"

// Single values that outlive a restart. One that cannot be read or written is logged, and counts as unset.
namespace cr {

QString recall(Database &database, const QString &name);
void remember(Database &database, const QString &name, const QString &value);

} // namespace cr
