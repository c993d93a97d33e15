#pragma once

#include "services/patrol/RoleAssignments.h"

namespace cr::patrol {

/// All that a team needs, each with its fix. One that works says what was found.
QList<Check> preflight(const Team &team, const RoleAssignments &assignments);

} // namespace cr::patrol
