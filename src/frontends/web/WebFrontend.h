#pragma once

#include "frontends/web/Api.h"
#include "frontends/web/Queries.h"
#include "frontends/web/Services.h"
#include "frontends/web/StaticFiles.h"
#include "frontends/web/transport/Listener.h"
#include "frontends/web/transport/socketio/EngineServer.h"

namespace cr::web {

/// The ports that phones use: the page, the API and Socket.IO.
class WebFrontend : public QObject, private http::Handler
{
public:
    explicit WebFrontend(const Services &services);

    /// Fails if the plain port cannot be had. Either port is tried again, and has a check that says why.
    Result<> listen();
    QList<Check> checks() const;

private:
    bool trusts(const QUrl &target) const override;
    void handle(const http::Request &received, http::Respond respond) override;
    std::optional<http::Response> refuseUpgrade(const http::Request &received) override;
    void takeWebSocket(http::Upgraded upgraded) override;

    std::optional<http::Response> refuse(const http::Request &request) const;
    http::Response answerWithoutToken(const http::Request &request);
    void followCertificate();
    void admit(socketio::Socket *socket, const QJsonObject &auth);

    Services m_services;
    const Settings &m_settings;
    Queries m_queries;
    StaticFiles m_files;
    Api m_api;
    Listener m_plain;
    Listener m_secure;
    socketio::EngineServer m_engine; ///< Goes first, while it can still answer held polls.
};

} // namespace cr::web
