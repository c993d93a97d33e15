#pragma once

#include "libs/http/Message.h"

#include <QUrl>

namespace cr::web {

/// Whether the request comes from our own page, or from no page at all. CORS does not guard WebSockets.
bool hasOwnOrigin(const http::Request &request, const QUrl &publicUrl);

/// Our page loads nothing inline and talks to no other host.
QByteArray contentSecurityPolicy(const http::Request &request, const QUrl &publicUrl);

} // namespace cr::web
