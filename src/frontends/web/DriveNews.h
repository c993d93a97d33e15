#pragma once

#include "frontends/web/Services.h"
#include "frontends/web/transport/socketio/Socket.h"

namespace cr::web {

/// Tells a client Drive's state, and what to say once it has asked for speech, for as long as `owner` lives.
void followDrive(socketio::Socket *socket, const Services &services, QObject *owner);

} // namespace cr::web
