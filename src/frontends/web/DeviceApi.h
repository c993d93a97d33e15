#pragma once

#include "frontends/web/Api.h"
#include "frontends/web/Services.h"

namespace cr::web {

/// Pairing, moving a pairing, and the list of devices.
void addDeviceRoutes(Api &api, const Services &services);

} // namespace cr::web
