#pragma once

#include "libs/http/Message.h"

namespace cr {
class Access;
}

namespace cr::web {

/// Answers /api/pair and /api/devices. Nothing for any other request.
std::optional<http::Response> answerDeviceApi(const http::Request &request, Access &access);

} // namespace cr::web
