#pragma once

#include "ops/Table.h"

namespace cr {

class Drive;

/// The tools that agents call over MCP. None of them reads or answers a request of the inbox.
void addAgentTools(ops::Table &table, Drive &drive);

} // namespace cr
