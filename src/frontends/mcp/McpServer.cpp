#include "frontends/mcp/McpServer.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>

using namespace std::chrono_literals;

namespace cr::mcp {
namespace {

constexpr int parseError = -32700;
constexpr int invalidRequest = -32600;
constexpr int methodNotFound = -32601;
constexpr int invalidParams = -32602;

/// Newest first.
QStringList protocolVersions()
{
    return {"2025-11-25", "2025-06-18", "2025-03-26"};
}

/// A call may wait for the user, or for its turn among others.
http::Limits limits()
{
    return {
        .strangerBodyBytes = 65'536, .connections = 64, .connectionsPerAddress = 64, .idleDeadline = 330s};
}

http::Response success(const QJsonValue &id, const QJsonObject &result)
{
    return http::Response::json(
        QJsonDocument(QJsonObject{{"jsonrpc", "2.0"}, {"id", id}, {"result", result}}));
}

http::Response failure(int status, const QString &message, int number = invalidRequest,
                       const QJsonValue &id = {})
{
    const QJsonObject error{{"code", number}, {"message", message}};
    return http::Response::json(QJsonDocument(QJsonObject{{"jsonrpc", "2.0"}, {"id", id}, {"error", error}}),
                                status);
}

QJsonObject toolResultOf(const ops::Response &response)
{
    const QString text =
        response.ok
            ? QString::fromUtf8(QJsonDocument(response.data.toObject()).toJson(QJsonDocument::Compact))
            : response.message;
    return {{"content", QJsonArray{QJsonObject{{"type", "text"}, {"text", text}}}},
            {"isError", !response.ok}};
}

QJsonObject greeting(const QString &offeredVersion)
{
    return {{"protocolVersion",
             protocolVersions().contains(offeredVersion) ? offeredVersion : protocolVersions().first()},
            {"capabilities", QJsonObject{{"tools", QJsonObject()}}},
            {"serverInfo",
             QJsonObject{{"name", "cursor-remote"}, {"version", QCoreApplication::applicationVersion()}}}};
}

} // namespace

McpServer::McpServer(ops::Table &table, const Roster &roster, const SettingsStore &settings)
    : m_settings(settings.current()), m_integration(m_settings.dataDir), m_tools(table, roster),
      m_server(*this, limits())
{
    m_retry.setSingleShot(true);
    connect(&m_retry, &QTimer::timeout, this, &McpServer::listen);
    connect(&settings, &SettingsStore::changed, this, [this](const Settings &before) {
        if (before.mcpPort != m_settings.mcpPort)
            listen();
    });
    listen();
}

Check McpServer::check() const
{
    const QMap<QString, quint16> ports = m_integration.mcpPortsByFolder();
    if (ports.isEmpty() || m_settings.mcpPort == 0)
        return {"mcp"};
    const QString reason = tr("Agents cannot reach our MCP tools.");
    if (m_retry.isActive())
        return {"mcp", Check::State::Unavailable, reason,
                tr("MCP_PORT %1 is taken or reserved. Stop the program that has it, or choose another and "
                   "run integrate again.")
                    .arg(m_settings.mcpPort)};
    for (auto project = ports.begin(); project != ports.end(); ++project) {
        if (project.value() != m_settings.mcpPort)
            return {"mcp", Check::State::Degraded, reason,
                    tr("%1 still names the port %2. Run cursor-remote-cli integrate there again.")
                        .arg(QDir::toNativeSeparators(project.key()), QString::number(project.value()))};
    }
    return {"mcp"};
}

void McpServer::listen()
{
    m_retry.stop();
    if (m_settings.mcpPort == 0)
        m_server.close();
    else if (!m_server.listen(QHostAddress::LocalHost, m_settings.mcpPort))
        m_retry.start(2s);
}

void McpServer::handle(const http::Request &request, http::Respond respond)
{
    if (const auto refusal = refuse(request)) {
        respond(*refusal);
        return;
    }
    const QString folder = m_integration.folderOfToken(request.bearerToken());
    const QString version = QString::fromLatin1(request.headers.value("mcp-protocol-version", "2025-03-26"));
    const QJsonDocument message = QJsonDocument::fromJson(request.body);
    if (folder.isEmpty())
        respond(failure(
            401, "The token is missing or no longer valid. Run cursor-remote-cli integrate in the project."));
    else if (request.method != http::Method::Post)
        respond({.status = 405, .headers = {{"Allow", "POST"}}});
    else if (!protocolVersions().contains(version))
        respond(failure(400, "This server speaks MCP " + protocolVersions().join(", ") + u'.'));
    else if (message.isNull())
        respond(failure(400, "The body is not JSON.", parseError));
    else if (message["jsonrpc"] != "2.0")
        respond(failure(400, "Send one JSON-RPC 2.0 message in each request."));
    else if (!message["method"].isString() || message["id"].isUndefined())
        takeNotice(message.object(), folder, respond);
    else
        answer(message.object(), folder, request.exchange, respond);
}

void McpServer::takeNotice(const QJsonObject &message, const QString &folder, const http::Respond &respond)
{
    if (message["method"] == "notifications/cancelled")
        m_tools.cancel(folder, message["params"]["requestId"]);
    respond({.status = 202});
}

std::optional<http::Response> McpServer::refuseUpgrade(const http::Request &)
{
    return failure(400, "This server has no WebSocket. Use streamable HTTP.");
}

std::optional<http::Response> McpServer::refuse(const http::Request &request) const
{
    // A page under a name that has been pointed at us sends its own Host.
    static const QRegularExpression loopback(R"(\A(127\.0\.0\.1|localhost)(:\d+)?\z)",
                                             QRegularExpression::CaseInsensitiveOption);
    const QByteArray host = request.headers.value("host");
    // Cursor's own windows have an origin that no web page can have.
    const QByteArrayList ownOrigins{"http://" + host, "vscode-file://vscode-app"};
    if (!QString::fromLatin1(host).contains(loopback) ||
        !ownOrigins.contains(request.headers.value("origin", ownOrigins.first())))
        return failure(403, "This server takes no request from a web page or under another name.");
    if (request.path != "/mcp")
        return failure(404, "The server is at /mcp.");
    return std::nullopt;
}

void McpServer::answer(const QJsonObject &message, const QString &folder, QObject *exchange,
                       const http::Respond &respond)
{
    const QJsonValue id = message["id"];
    const QJsonValue parameters = message["params"];
    const QString method = message["method"].toString();
    const auto reply = [id, respond](const ops::Response &result) {
        respond(success(id, toolResultOf(result)));
    };
    if (method == "initialize")
        respond(success(id, greeting(parameters["protocolVersion"].toString())));
    else if (method == "ping")
        respond(success(id, {}));
    else if (method == "tools/list")
        respond(success(id, {{"tools", m_tools.describe()}}));
    else if (method != "tools/call")
        respond(failure(200, "This server offers only tools.", methodNotFound, id));
    else if (const QString name = parameters["name"].toString(); m_tools.has(name))
        m_tools.run(name, parameters["arguments"].toObject(), folder, id, exchange, reply);
    else
        respond(
            failure(200, "There is no such tool; tools/list names those that there are.", invalidParams, id));
}

} // namespace cr::mcp
