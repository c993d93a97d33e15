#pragma once

#include "ops/Table.h"

namespace cr {

class Relay;
struct Settings;

/// What the command line asks of the running instance as a whole.
void addInstanceOperations(ops::Table &table, Relay &relay, const Settings &settings);

} // namespace cr
