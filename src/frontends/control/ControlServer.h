#pragma once

#include "base/Result.h"
#include "model/Check.h"

#include <QJsonObject>
#include <QLocalServer>

#include <functional>

namespace cr {
class Access;
struct Alerting;
class BuiltInAgent;
class PhoneAddress;
class TelegramBot;
class TelegramUsers;
struct Hub;
struct Settings;
} // namespace cr

namespace cr::control {

/// The CLI's way into the running instance: an owner-only local socket that takes one line of JSON,
/// `{command, ...}`, and answers with one, `{result}` or `{code, error}`.
class ControlServer : public QObject
{
public:
    ControlServer(Hub &hub, Access &access, const PhoneAddress &address, TelegramUsers &telegramUsers,
                  TelegramBot &bot, Alerting &alerting, const Settings &settings, SetupCheck checks);

    /// What `open` does: only the tray app has a window to raise.
    void setOpener(std::function<void()> open) { m_open = std::move(open); }

    /// What `agent` reaches. That keeps the connection open, for an AgentConsole.
    void setAgent(BuiltInAgent &agent) { m_agent = &agent; }

    /// Call only while holding the lock on `DATA_DIR`: it replaces a dead instance's socket.
    Result<> listen();

    /// `pair`, `devices`, `revoke {id}`, `status`, `doctor`, `open`, `alerts`, `alerts-test`,
    /// `alerts-new-topic`, `telegram-token`, `telegram-users` or `telegram-remove {id}`.
    Result<QJsonValue> carryOut(const QJsonObject &request);

private:
    void serve(QLocalSocket *client);
    Result<QJsonValue> manageAlerts(const QString &command);
    Result<QJsonValue> inviteToTelegram();
    Result<QJsonValue> status() const;

    Hub &m_hub;
    Access &m_access;
    const PhoneAddress &m_address;
    TelegramUsers &m_telegramUsers;
    TelegramBot &m_bot;
    Alerting &m_alerting;
    const Settings &m_settings;
    SetupCheck m_checks;
    std::function<void()> m_open;
    BuiltInAgent *m_agent = nullptr;
    QLocalServer m_server;
};

} // namespace cr::control
