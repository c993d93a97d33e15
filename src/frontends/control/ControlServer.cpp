#include "frontends/control/ControlServer.h"

#include "frontends/control/AgentConsole.h"
#include "hub/Hub.h"
#include "model/json/Json.h"
#include "platform/LocalSocketName.h"
#include "services/access/network/PhoneAddress.h"
#include "services/access/pairing/Access.h"
#include "services/access/pairing/TelegramBot.h"
#include "services/access/pairing/TelegramUsers.h"
#include "services/alerts/Alerting.h"
#include "settings/Settings.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonDocument>
#include <QLocalSocket>
#include <QTimer>

namespace cr::control {
namespace {

constexpr qint64 maxRequestLength = 1'000'000;
constexpr std::chrono::seconds requestDeadline{10};
constexpr int eventsInStatus = 5;

} // namespace

ControlServer::ControlServer(Hub &hub, Access &access, const PhoneAddress &address,
                             TelegramUsers &telegramUsers, TelegramBot &bot, Alerting &alerting,
                             const Settings &settings, SetupCheck checks)
    : m_hub(hub), m_access(access), m_address(address), m_telegramUsers(telegramUsers), m_bot(bot),
      m_alerting(alerting), m_settings(settings), m_checks(std::move(checks))
{
    m_server.setSocketOptions(QLocalServer::UserAccessOption);
    connect(&m_server, &QLocalServer::newConnection, this, [this] {
        while (QLocalSocket *client = m_server.nextPendingConnection())
            serve(client);
    });
}

Result<> ControlServer::listen()
{
    const QString name = localSocketName(m_settings.dataDir);
    QLocalServer::removeServer(name);
    if (m_server.listen(name))
        return {};
    return Error{"bad_setting",
                 QString("DATA_DIR %1 cannot hold the command line's socket (%2); set DATA_DIR to a "
                         "folder on a local disk.")
                     .arg(QDir::toNativeSeparators(m_settings.dataDir), m_server.errorString())};
}

Result<QJsonValue> ControlServer::carryOut(const QJsonObject &request)
{
    const QString command = request["command"].toString();
    if (command == "pair")
        return QJsonValue(m_address.describePairing(m_access.issueCode()));
    if (command == "status")
        return status();
    if (command == "doctor")
        return QJsonValue(toJsonArray(m_checks()));
    if (command == "open") {
        if (!m_open)
            return Error{code::unsupported,
                         "cursor-remote-cli serve is running with the same DATA_DIR, and has no "
                         "windows; stop it, then start CursorRemote again."};
        m_open();
        return QJsonValue(true);
    }
    if (command == "mcp-port")
        return QJsonValue(m_settings.mcpPort);
    if (command == "devices") {
        const auto devices = m_access.devices();
        return devices ? Result<QJsonValue>(toJsonArray(*devices)) : devices.error();
    }
    if (command == "revoke") {
        const auto revoked = m_access.revoke(request["id"].toString(), "Command line");
        return revoked ? Result<QJsonValue>(true) : revoked.error();
    }
    if (QStringList{"alerts", "alerts-test", "alerts-new-topic"}.contains(command))
        return manageAlerts(command);
    if (command == "telegram-token")
        return inviteToTelegram();
    if (command == "telegram-users")
        return QJsonValue(toJsonArray(m_telegramUsers.all()));
    if (command == "telegram-remove") {
        const auto removed = m_telegramUsers.remove(request["id"].toString().toLongLong(), "Command line");
        return removed ? Result<QJsonValue>(true) : removed.error();
    }
    return Error{code::unsupported,
                 "The running CursorRemote is of another version and lacks this; restart it."};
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
                *console = new AgentConsole(m_hub, *m_agent, send, client);
            if (*console)
                (*console)->take(request);
            else if (const auto result = carryOut(request))
                send({{"result", *result}});
            else
                send({{"code", result.error().code}, {"error", result.error().message}});
        }
    });
}

Result<QJsonValue> ControlServer::manageAlerts(const QString &command)
{
    if (command == "alerts-test")
        m_alerting.alerts.raiseTest();
    if (command == "alerts-new-topic") {
        if (!m_alerting.ntfy.isEnabled())
            return Error{code::unavailable,
                         "ntfy is off; switch it on in the settings window, or set NTFY_ENABLED=true."};
        m_alerting.ntfy.renewTopic();
    }
    return QJsonValue(QJsonObject{{"pushDevices", m_alerting.push.deviceCount()},
                                  {"ntfyUrl", m_alerting.ntfy.topicUrl()},
                                  {"checks", toJsonArray(m_alerting.checks())}});
}

Result<QJsonValue> ControlServer::inviteToTelegram()
{
    if (m_bot.checks().isEmpty())
        return Error{code::unavailable, "The Telegram bot is off; switch it on in the settings window, or "
                                        "set TELEGRAM_ENABLED=true and TELEGRAM_BOT_TOKEN."};
    if (m_telegramUsers.isFixedBySetting())
        return Error{
            code::unsupported,
            "TELEGRAM_ALLOWED_USERS is set, so no token would admit anyone; add the user's id there."};
    const TelegramBot::Invitation invitation = m_bot.invite();
    return QJsonValue(QJsonObject{{"token", invitation.token.text},
                                  {"expiresAt", toIsoTime(invitation.token.expiresAt)},
                                  {"url", invitation.privateUrl},
                                  {"groupUrl", invitation.groupUrl}});
}

Result<QJsonValue> ControlServer::status() const
{
    const auto devices = m_access.devices();
    const auto events = m_hub.events.recent(eventsInStatus);
    if (!devices || !events)
        return devices ? events.error() : devices.error();

    return QJsonValue(QJsonObject{{"running", true},
                                  {"version", QCoreApplication::applicationVersion()},
                                  {"pid", QCoreApplication::applicationPid()},
                                  {"dataDir", QDir::toNativeSeparators(m_settings.dataDir)},
                                  {"url", m_address.url().toString(QUrl::FullyEncoded)},
                                  {"connected", m_hub.roster.defaultSource().isConnected()},
                                  {"health", toJson(m_hub.roster.defaultSource().health)},
                                  {"windows", toJsonArray(m_hub.roster.windows())},
                                  {"chats", toJsonArray(m_hub.roster.chats())},
                                  {"inbox", m_hub.inbox.requests().size()},
                                  {"outbox", m_hub.outbox.entries().size()},
                                  {"devices", devices->size()},
                                  {"clients", m_access.connectionCount()},
                                  {"recentEvents", toJsonArray(*events)}});
}

} // namespace cr::control
