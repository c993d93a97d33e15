#pragma once

#include "ops/Table.h"

namespace cr {

class Patrol;

void addPatrolOperations(ops::Table &table, Patrol &patrol,
                         const std::function<AssistantMessage(const QString &markdown)> &render);

} // namespace cr
