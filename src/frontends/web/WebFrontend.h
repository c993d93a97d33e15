#pragma once

#include "base/Settings.h"
#include "frontends/web/Queries.h"
#include "frontends/web/StaticFiles.h"
#include "frontends/web/socketio/EngineServer.h"
#include "libs/http/Server.h"

namespace cr {
class Access;
struct Hub;
} // namespace cr

namespace cr::web {

/// The port that phones use: the page, the pairing API and Socket.IO.
class WebFrontend : public QObject, private http::Handler
{
public:
    WebFrontend(Hub &hub, Access &access, Review &review, Settings settings);

    Result<> listen();
    quint16 port() const { return m_server.port(); }
    int clientCount() const { return m_clientCount; }

private:
    void handle(const http::Request &request, http::Respond respond) override;
    std::optional<http::Response> refuseUpgrade(const http::Request &request) override;
    void takeWebSocket(std::unique_ptr<QWebSocket> socket) override;

    http::Response answer(const http::Request &request);
    void admit(socketio::Socket *socket, const QJsonObject &auth);

    Hub &m_hub;
    Access &m_access;
    Queries m_queries;
    Settings m_settings;
    StaticFiles m_files;
    int m_clientCount = 0;
    http::Server m_server;
    socketio::EngineServer m_engine; ///< Goes first, while it can still answer held polls.
};

} // namespace cr::web
