#pragma once

#include "ops/Table.h"

namespace cr {

class Guard;
class Roster;
struct Settings;

void addGuardOperations(ops::Table &table, Guard &guard, const Roster &roster, const Settings &settings);

} // namespace cr
