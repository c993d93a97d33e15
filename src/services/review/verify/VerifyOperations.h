#pragma once

#include "ops/Table.h"

namespace cr {

class Verifier;

void addVerifyOperations(ops::Table &table, Verifier &verifier);

} // namespace cr
