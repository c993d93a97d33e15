#pragma once

#include "ops/Table.h"

namespace cr {

class BuiltInAgent;

/// Opening and reading the built-in agent's runs, and searching its index.
void addRunOperations(ops::Table &table, BuiltInAgent &agent);

} // namespace cr
