#pragma once

#include <QHostAddress>

namespace cr {

bool canListenOn(const QHostAddress &host, quint16 port);

/// A free port that neither developers' servers nor the system's own connections are likely to want.
/// Zero if there is none.
quint16 findQuietPort();

} // namespace cr
