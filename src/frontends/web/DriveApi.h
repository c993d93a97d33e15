#pragma once

#include "frontends/web/Api.h"

namespace cr {
class Drive;
}

namespace cr::web {

/// Operators, the agent screen, memory and dictation.
void addDriveRoutes(Api &api, Drive &drive);

} // namespace cr::web
