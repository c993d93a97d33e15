#pragma once

#include "frontends/web/transport/socketio/EngineSession.h"
#include "frontends/web/transport/socketio/Socket.h"
#include "libs/http/Handler.h"

namespace cr::socketio {

/// Serves /socket.io/: starts sessions, and leads each later request to its own.
class EngineServer : public QObject, public http::Handler
{
    Q_OBJECT

public:
    explicit EngineServer(const EngineOptions &options = {});
    ~EngineServer() override;

    bool trusts(const QUrl &target) const override;
    void handle(const http::Request &request, http::Respond respond) override;
    std::optional<http::Response> refuseUpgrade(const http::Request &request) override;
    void takeWebSocket(http::Upgraded upgraded) override;

signals:
    /// The socket has not joined yet. It lives as long as its session.
    void connected(cr::socketio::Socket *socket);

private:
    struct Client {
        EngineSession *session = nullptr;
        Socket *socket = nullptr;
        QHostAddress peer;
    };

    EngineSession *startSession(const QHostAddress &peer, http::Upgraded upgraded);
    void makeRoomFor(const QHostAddress &peer);
    EngineSession *find(const QUrlQuery &query) const;

    EngineOptions m_options;
    QList<Client> m_clients; ///< Oldest first.
};

} // namespace cr::socketio
