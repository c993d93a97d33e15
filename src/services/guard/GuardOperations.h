#pragma once

#include "ops/Table.h"

namespace cr {

class Guard;
class Roster;

void addGuardOperations(ops::Table &table, Guard &guard, const Roster &roster);

} // namespace cr
