#include "frontends/control/ControlServer.h"

#include "frontends/control/AgentConsole.h"
#include "platform/LocalSocketName.h"

#include <QDir>
#include <QJsonDocument>
#include <QLocalSocket>
#include <QTimer>

namespace cr::control {
namespace {

constexpr qint64 maxRequestLength = 1'000'000;
constexpr std::chrono::seconds requestDeadline{10};

QJsonObject answerOf(const ops::Response &response)
{
    if (response.ok)
        return {{"result", response.data}};
    return {{"code", response.code}, {"error", response.message}};
}

/// Not all that the desk may do: an agent's shell reaches this socket too, and the pause does not bind it.
bool isOffered(const QString &operation)
{
    static const QStringList offered{"status",
                                     "doctor",
                                     "open",
                                     "mcp-port",
                                     "pair",
                                     "GET /api/devices",
                                     "POST /api/device/name",
                                     "DELETE /api/devices/ID",
                                     "alerts",
                                     "alerts-new-topic",
                                     "POST /api/alerts/test",
                                     "telegram-token",
                                     "telegram-users",
                                     "telegram-remove"};
    return offered.contains(operation);
}

} // namespace

ControlServer::ControlServer(ops::Table &table, Hub &hub, const QString &dataDir)
    : m_table(table), m_hub(hub), m_dataDir(dataDir)
{
    m_server.setSocketOptions(QLocalServer::UserAccessOption);
    connect(&m_server, &QLocalServer::newConnection, this, [this] {
        while (QLocalSocket *client = m_server.nextPendingConnection())
            serve(client);
    });
}

Result<> ControlServer::listen()
{
    const QString name = localSocketName(m_dataDir);
    QLocalServer::removeServer(name);
    if (m_server.listen(name))
        return {};
    return Error{"bad_setting",
                 QString("DATA_DIR %1 cannot hold the command line's socket (%2); set DATA_DIR to a "
                         "folder on a local disk.")
                     .arg(QDir::toNativeSeparators(m_dataDir), m_server.errorString())};
}

void ControlServer::serve(QLocalSocket *client)
{
    client->setReadBufferSize(maxRequestLength);
    const auto console = std::make_shared<AgentConsole *>(nullptr);
    QTimer::singleShot(requestDeadline, client, [client, console] {
        if (!*console)
            client->deleteLater();
    });
    connect(client, &QLocalSocket::disconnected, client, &QObject::deleteLater);
    const auto send = [client](const QJsonObject &message) {
        client->write(QJsonDocument(message).toJson(QJsonDocument::Compact) + '\n');
    };
    connect(client, &QLocalSocket::readyRead, this, [this, client, console, send] {
        while (client->canReadLine()) {
            const QJsonObject request = QJsonDocument::fromJson(client->readLine()).object();
            if (!*console && m_agent && request["command"] == "agent")
                *console = new AgentConsole(m_table, m_hub, *m_agent, send, client);
            if (*console)
                (*console)->take(request);
            else if (const QString name = request["command"].toString(); isOffered(name))
                m_table.call(name, {commandLineActor(), request}, client,
                             [send](const ops::Response &response) { send(answerOf(response)); });
            else
                send(answerOf(otherVersion()));
        }
    });
}

} // namespace cr::control
