#pragma once

#include "frontends/web/Api.h"

namespace cr {
class Verifier;
}

namespace cr::web {

/// `/api/verify`: a project's check command, and a chat's verdict.
void addVerifyRoutes(Api &api, Verifier &verifier);

} // namespace cr::web
