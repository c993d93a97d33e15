#pragma once

#include "frontends/web/CommandAllowance.h"
#include "frontends/web/Listener.h"
#include "frontends/web/Queries.h"
#include "frontends/web/StaticFiles.h"
#include "frontends/web/socketio/EngineServer.h"

namespace cr {
class Access;
class PhoneAddress;
struct Hub;
} // namespace cr

namespace cr::web {

/// The port that phones use: the page, the pairing API and Socket.IO.
class WebFrontend : public QObject, private http::Handler
{
public:
    WebFrontend(Hub &hub, Access &access, PhoneAddress &address, Review &review, SettingsStore &settings);

    Listener &listener() { return m_listener; }

private:
    bool trusts(const QUrl &target) const override;
    void handle(const http::Request &request, http::Respond respond) override;
    std::optional<http::Response> refuseUpgrade(const http::Request &request) override;
    void takeWebSocket(std::unique_ptr<QWebSocket> socket, http::SetTrusted setTrusted) override;

    http::Response answer(const http::Request &request);
    void admit(socketio::Socket *socket, const QJsonObject &auth);

    Hub &m_hub;
    Access &m_access;
    const PhoneAddress &m_address;
    Queries m_queries;
    const SettingsStore &m_settings;
    StaticFiles m_files;
    Listener m_listener;
    QHash<QString, std::shared_ptr<CommandAllowance>> m_allowances; ///< By device.
    socketio::EngineServer m_engine; ///< Goes first, while it can still answer held polls.
};

} // namespace cr::web
