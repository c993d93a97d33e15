#pragma once

#include "libs/http/Message.h"

#include <QWebSocket>

#include <memory>

namespace cr::http {

/// What a Server serves.
class Handler
{
public:
    virtual ~Handler() = default;

    virtual void handle(const Request &request, Respond respond) = 0;

    /// Asked before a WebSocket handshake is answered.
    virtual std::optional<Response> refuseUpgrade(const Request &request) = 0;
    virtual void takeWebSocket(std::unique_ptr<QWebSocket> socket) = 0;
};

} // namespace cr::http
