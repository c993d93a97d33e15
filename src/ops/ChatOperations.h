#pragma once

#include "ops/Table.h"

namespace cr::ops {

/// The operations that the hub carries out: prompts, answers, a chat's controls and the event log.
void addChatOperations(Table &table, Hub &hub);

/// A `command:result`.
QJsonObject resultToJson(const QJsonValue &commandId, const Response &response);

} // namespace cr::ops
