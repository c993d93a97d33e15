#pragma once

#include "frontends/web/Api.h"
#include "frontends/web/Services.h"

namespace cr::web {

/// How a device is alerted, and the answer that a notification's button gives. A service worker has no
/// socket.
void addAlertRoutes(Api &api, const Services &services);

} // namespace cr::web
