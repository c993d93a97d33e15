#pragma once

#include "frontends/mcp/McpServer.h"
#include "hub/Hub.h"
#include "support/Files.h"
#include "support/TestDatabase.h"
#include "support/TestSettings.h"
#include "support/Wait.h"

#include <QDir>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QTcpServer>

namespace cr::test {

using Headers = QMap<QByteArray, QByteArray>;

inline quint16 freePort()
{
    QTcpServer probe;
    return probe.listen(QHostAddress::LocalHost) ? probe.serverPort() : quint16{0};
}

/// The real server, on a table with one tool and one operation for users.
struct McpScene {
    struct Reply {
        int status = 0;
        QByteArray body;

        QJsonValue json() const { return QJsonDocument::fromJson(body).object(); }
    };

    TestDatabase storage;
    quint16 port = freePort();
    std::unique_ptr<SettingsStore> settings =
        std::move(*loadSettings(storage.folder.path(), {{"MCP_PORT", QString::number(port)}}));
    std::unique_ptr<Hub> hub = std::move(*Hub::open(*storage.database));
    ops::Table table{*hub};
    mcp::McpServer server{table, hub->roster, *settings};
    QNetworkAccessManager network;
    Headers usualHeaders = integrate("shop");

    McpScene()
    {
        network.setProxy(QNetworkProxy::NoProxy);
        const auto whoAsks = [](const ops::Call &call) { return QJsonObject{{"caller", call.actor.name}}; };
        table.add({"tool:who", ops::agents, ops::Effect::None}, whoAsks);
        table.add({"GET /api/who", ops::users, ops::Effect::None}, whoAsks);
    }

    /// The headers that Cursor would send from a new project of that name.
    Headers integrate(const QString &name) const
    {
        const QString folder = storage.folder.filePath(name);
        QDir().mkpath(folder);
        const Integration integration(storage.folder.path());
        if (const auto plan = integration.planInstall(folder, {port}); !plan || !integration.carryOut(*plan))
            qFatal("Cannot integrate %s.", qPrintable(folder));
        const QJsonDocument file = QJsonDocument::fromJson(bytesOf(folder + "/.cursor/mcp.json"));
        return {{"Authorization",
                 file["mcpServers"]["cursor-remote"]["headers"]["Authorization"].toString().toUtf8()}};
    }

    Reply sendBytes(const QByteArray &body, const Headers &headers = {}, const QByteArray &method = "POST")
    {
        QNetworkRequest request(QUrl(QString("http://127.0.0.1:%1/mcp").arg(port)));
        Headers all = usualHeaders;
        all.insert("Content-Type", "application/json");
        all.insert(headers);
        for (auto header = all.cbegin(); header != all.cend(); ++header)
            request.setRawHeader(header.key(), header.value());
        const std::unique_ptr<QNetworkReply> reply(network.sendCustomRequest(request, method, body));
        waitUntil([&reply] { return reply->isFinished(); });
        return {reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(), reply->readAll()};
    }

    Reply send(QJsonObject message, const Headers &headers = {})
    {
        message.insert("jsonrpc", "2.0");
        return sendBytes(QJsonDocument(message).toJson(), headers);
    }

    Reply call(const QString &tool, const Headers &headers = {})
    {
        return send({{"id", 1}, {"method", "tools/call"}, {"params", QJsonObject{{"name", tool}}}}, headers);
    }
};

} // namespace cr::test
