#pragma once

#include "ops/Table.h"

namespace cr {

class Review;
class Roster;

void addChangeOperations(ops::Table &table, Review &review, const Roster &roster);

} // namespace cr
