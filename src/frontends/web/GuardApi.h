#pragma once

#include "frontends/web/Api.h"
#include "frontends/web/Services.h"

namespace cr::web {

/// A chat's preset, its project's auto-approval, and the warning about a prompt.
void addGuardRoutes(Api &api, const Services &services);

} // namespace cr::web
