#pragma once

#include "ops/Table.h"

namespace cr {

class Drive;

/// What users do with Drive, its operators and dictation.
void addDriveOperations(ops::Table &table, Drive &drive);

} // namespace cr
