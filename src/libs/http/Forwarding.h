#pragma once

#include "libs/http/Message.h"

namespace cr::http {

using Subnets = QList<std::pair<QHostAddress, int>>;

/// The request as its client made it. If it came from one of `proxies`, then its peer, its `Host` and whether
/// it was encrypted are what that proxy says. From anyone else, such headers count for nothing.
Request beforeProxies(Request request, const Subnets &proxies);

} // namespace cr::http
