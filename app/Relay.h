#pragma once

#include "frontends/control/ControlServer.h"
#include "frontends/mcp/McpServer.h"
#include "frontends/telegram/Bot.h"
#include "frontends/web/WebFrontend.h"
#include "hub/Hub.h"
#include "platform/keychain/SystemKeychain.h"
#include "services/access/network/Https.h"
#include "services/access/pairing/Access.h"
#include "services/alerts/Alerting.h"
#include "services/guard/Guard.h"
#include "services/guard/integration/HooksSetup.h"
#include "services/operators/Drive.h"
#include "services/patrol/Patrol.h"
#include "services/review/changes/Review.h"
#include "services/review/verify/Verifier.h"
#include "sources/agent/AgentSource.h"
#include "sources/cursor/CursorSource.h"
#include "storage/Secrets.h"

#include <QLockFile>

namespace cr {

/// The product without its windows, and the one place where its parts are wired together.
class Relay
{
public:
    /// `lock` is that of `DATA_DIR`. `settings` must outlive the relay.
    static Result<std::unique_ptr<Relay>> start(std::unique_ptr<QLockFile> lock, SettingsStore &settings);

    /// Opens the port for phones. If that fails, a check says why and it is tried again.
    Result<> listen() { return m_web.listen(); }
    /// Calls back once, when Tailscale has been asked if it has to be.
    void whenAddressIsKnown(const std::function<void()> &then);

    void addCheck(SetupCheck check) { m_checks.append(std::move(check)); }
    QList<Check> checks() const;
    void useScreen(OpenScreen open) { m_cursor.useScreen(open); }

    Hub &hub() { return *m_hub; }
    Access &access() { return m_access; }
    PhoneAddress &address() { return m_address; }
    Https &https() { return m_https; }
    Alerting &alerting() { return m_alerting; }
    Guard &guard() { return m_guard; }
    Drive &drive() { return m_drive; }
    Patrol &patrol() { return m_patrol; }
    Verifier &verifier() { return m_verifier; }
    BuiltInAgent &agent() { return m_agent; }
    TelegramUsers &telegramUsers() { return m_telegramUsers; }
    TelegramBot &bot() { return m_bot; }
    control::ControlServer &control() { return m_control; }

private:
    Relay(SettingsStore &settings, std::unique_ptr<QLockFile> lock, std::unique_ptr<Database> database,
          std::unique_ptr<Hub> hub, cursor::PageScript script);

    void connectHooks(const Settings &settings);
    void connectFinishes();
    void connectDrive();
    void withdrawOrdersOf(const QString &actorId);

    // Each part may use those above it, and is destroyed before them.
    std::unique_ptr<QLockFile> m_lock;
    std::unique_ptr<Database> m_database;
    SystemKeychain m_keychain;
    Secrets m_secrets;
    std::unique_ptr<Hub> m_hub;
    cursor::CursorSource m_cursor;
    Access m_access;
    TelegramUsers m_telegramUsers;
    PhoneAddress m_address;
    Https m_https;
    Alerting m_alerting;
    Guard m_guard;
    HooksSetup m_hooksSetup;
    Review m_review;
    Verifier m_verifier;
    llm::Client m_model;
    agent::AgentSource m_agent;
    Drive m_drive;
    Patrol m_patrol;
    mcp::McpServer m_mcp;
    web::WebFrontend m_web;
    telegram::Bot m_bot;
    QList<SetupCheck> m_checks;
    control::ControlServer m_control;
};

} // namespace cr
