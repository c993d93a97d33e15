#pragma once

#include "frontends/mcp/Tools.h"
#include "libs/http/Server.h"
#include "model/Check.h"
#include "services/guard/integration/Integration.h"

#include "settings/SettingsStore.h"
#include <QTimer>

namespace cr::mcp {

/// MCP over streamable HTTP, on loopback. It keeps no sessions, so a restart costs a client nothing.
class McpServer : public QObject, private http::Handler
{
    Q_OBJECT

public:
    McpServer(ops::Table &table, const Roster &roster, const SettingsStore &settings);

    /// Fails only for a project that depends on the server.
    Check check() const;

private:
    bool trusts(const QUrl &) const override { return false; }
    void handle(const http::Request &request, http::Respond respond) override;
    std::optional<http::Response> refuseUpgrade(const http::Request &request) override;
    void takeWebSocket(http::Upgraded) override {}

    void listen();
    std::optional<http::Response> refuse(const http::Request &request) const;
    void answer(const QJsonObject &message, const QString &folder, QObject *exchange,
                const http::Respond &respond);
    void takeNotice(const QJsonObject &message, const QString &folder, const http::Respond &respond);

    const Settings &m_settings;
    Integration m_integration;
    Tools m_tools;
    http::Server m_server;
    QTimer m_retry;
};

} // namespace cr::mcp
