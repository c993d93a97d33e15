#pragma once

#include <QNetworkProxy>

namespace cr {

/// The proxy that the system has for this address; none for loopback. It can block for seconds.
QNetworkProxy systemProxyFor(const QUrl &url);

} // namespace cr
