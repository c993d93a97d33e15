#pragma once

#include "frontends/web/Api.h"
#include "ports/ChatSource.h"

namespace cr {
class Patrol;
}

namespace cr::web {

void addPatrolRoutes(Api &api, Patrol &patrol);

/// For `command:set_patrol` and its route. `shown` counts if the payload names no team or window.
Result<> setPatrol(Patrol &patrol, const QJsonObject &payload, const ChatOrWindow &shown,
                   const Device &device);

} // namespace cr::web
