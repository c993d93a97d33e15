#pragma once

#include "libs/http/Message.h"

#include <QWebSocket>

#include <memory>

namespace cr::http {

/// A WebSocket as the server hands it over.
struct Upgraded {
    std::unique_ptr<QWebSocket> socket;
    QHostAddress peer;
    /// Says whether the peer is trusted from now on. At first it is not.
    std::function<void(bool)> setTrusted;
    /// What the peer has yet to take. Over TLS the socket itself says 0.
    std::function<qint64()> unsentBytes;
};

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
    virtual void takeWebSocket(Upgraded upgraded) = 0;
};

} // namespace cr::http
