#pragma once

#include "frontends/web/Api.h"
#include "frontends/web/Services.h"

namespace cr::web {

/// `/api/agent`: the built-in agent's projects, runs and artifacts.
void addAgentRoutes(Api &api, const Services &services);

} // namespace cr::web
