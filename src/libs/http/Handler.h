#pragma once

#include "libs/http/Message.h"

#include <QWebSocket>

#include <memory>

namespace cr::http {

/// Says whether a WebSocket's peer is trusted from now on. At first it is not.
using SetTrusted = std::function<void(bool)>;

/// What a Server serves.
class Handler
{
public:
    virtual ~Handler() = default;

    /// Whether a request for this address shows that its sender is known. Asked before the body is read.
    virtual bool trusts(const QUrl &target) const = 0;
    virtual void handle(const Request &request, Respond respond) = 0;

    /// Asked before a WebSocket handshake is answered.
    virtual std::optional<Response> refuseUpgrade(const Request &request) = 0;
    virtual void takeWebSocket(std::unique_ptr<QWebSocket> socket, SetTrusted setTrusted) = 0;
};

} // namespace cr::http
