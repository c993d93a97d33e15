#include "app/Relay.h"

#include "app/GeneralChecks.h"
#include "app/InstanceOperations.h"
#include "base/Logging.h"
#include "libs/html/Markdown.h"
#include "ops/ChatOperations.h"
#include "platform/Heap.h"
#include "services/access/AccessOperations.h"
#include "services/alerts/AlertOperations.h"
#include "services/guard/GuardOperations.h"
#include "services/guard/integration/UserHooks.h"
#include "services/operators/AgentTools.h"
#include "services/operators/DriveOperations.h"
#include "services/patrol/PatrolOperations.h"
#include "services/review/changes/ChangeOperations.h"
#include "services/review/verify/VerifyOperations.h"
#include "sources/agent/RunOperations.h"
#include "storage/Schema.h"

namespace cr {

Relay::Relay(SettingsStore &settings, std::unique_ptr<QLockFile> lock, std::unique_ptr<Database> database,
             std::unique_ptr<Hub> hub, cursor::PageScript script)
    : m_lock(std::move(lock)), m_database(std::move(database)),
      m_secrets(settings.current().dataDir, m_keychain), m_hub(std::move(hub)),
      m_cursor(*m_hub, *m_database, std::move(script), settings), m_access(*m_database, m_hub->events),
      m_telegramUsers(*m_database, m_hub->events, settings), m_address(*m_database, settings),
      m_https(*m_database, settings, m_address),
      m_alerting(*m_hub, *m_database, settings, m_secrets, [this] { return m_address.url(); }),
      m_guard(*m_hub, *m_database, settings.current()), m_hooksSetup(settings.current().dataDir, *m_database),
      m_review(m_hub->roster, settings.current().dataDir + "/review",
               std::bind_front(&cursor::StoredContent::findFolder, &m_cursor.stored())),
      m_verifier(*m_hub, *m_database, settings.current()),
      m_model(settings.current(), m_secrets, *m_database),
      m_agent({*m_hub, *m_database, settings, m_model, settings.current().dataDir + "/agent",
               [this](const Folder &folder) { return m_verifier.commandIn(folder).command; }}),
      m_drive(*m_hub, *m_database, settings, m_guard, m_model,
              {std::bind_front(&Alerts::silences, &m_alerting.alerts),
               std::bind_front(&Alerts::raiseMessage, &m_alerting.alerts)}),
      m_patrol({*m_hub, *m_database, settings.current(), m_cursor.screen(), systemTime,
                std::bind_front(&Verifier::latest, &m_verifier)}),
      m_mcp(m_operations, m_hub->roster, settings),
      m_web({m_operations, *m_hub, m_access, m_address, m_https, settings}),
      m_bot({m_operations, *m_hub, *m_database, settings, m_telegramUsers, m_alerting.finishes,
             m_alerting.alerts, m_guard, m_review, m_verifier, m_agent, m_drive, m_patrol},
            m_secrets),
      m_control(m_operations, *m_hub, settings.current().dataDir)
{
    addOperations(settings);
    QObject::connect(&m_access, &Access::revoked, &m_drive,
                     [this](const QString &deviceId) { withdrawOrdersOf(deviceId); });
    const auto endPushes = [this](const QString &deviceId) {
        warnIfFailed(m_alerting.push.unsubscribe(deviceId));
    };
    QObject::connect(&m_access, &Access::revoked, &m_alerting.push, endPushes);
    QObject::connect(&m_access, &Access::revoked, &m_alerting.ntfy, &Ntfy::retireTopic);
    QObject::connect(&m_access, &Access::moved, &m_alerting.push, endPushes);
    QObject::connect(&m_telegramUsers, &TelegramUsers::removed, &m_drive,
                     [this](qint64 userId) { withdrawOrdersOf(TelegramUsers::actorIdOf(userId)); });
    QObject::connect(&m_verifier, &Verifier::changed, &m_patrol, &Patrol::changed);
    connectHooks(settings.current());
    connectFinishes();
    connectDrive();
    m_control.setAgent(m_agent);
    const auto applySettings = [this, &current = settings.current()] {
        setLogLevel(current.logLevel);
        m_hub->outbox.setRemotePaused(current.remotePaused);
    };
    QObject::connect(&settings, &SettingsStore::changed, &m_hub->outbox, applySettings);
    applySettings();

    addCheck([this] { return m_cursor.checks() + m_hooksSetup.checks(); });
    addCheck([this, &settings] {
        return QList{settingsCheck(settings)} + m_web.checks() + m_https.checks() +
               QList{m_address.check(),       m_access.check(),         m_guard.check(),
                     m_mcp.check(),           m_patrol.check(),         pauseCheck(m_hub->outbox),
                     secretsCheck(m_secrets), storageCheck(*m_database)};
    });
    addCheck([this] { return m_alerting.checks() + m_bot.checks() + m_agent.checks(); });
    m_agent.restore();
    m_secrets.verify();
}

void Relay::addOperations(SettingsStore &settings)
{
    ops::addChatOperations(m_operations, *m_hub);
    addDeviceOperations(m_operations, m_access, m_address);
    addTelegramUserOperations(m_operations, m_telegramUsers, m_bot);
    addAlertOperations(m_operations, m_alerting, settings, m_hub->roster, [this] { return m_address.url(); });
    addGuardOperations(m_operations, m_guard, m_hub->roster, settings.current());
    addChangeOperations(m_operations, m_review, m_hub->roster);
    addVerifyOperations(m_operations, m_verifier);
    addDriveOperations(m_operations, m_drive);
    addAgentTools(m_operations, m_drive);
    addPatrolOperations(m_operations, m_patrol, html::renderMarkdownAs<AssistantMessage>);
    addRunOperations(m_operations, m_agent);
    addInstanceOperations(m_operations, *this, settings.current());
}

void Relay::connectHooks(const Settings &settings)
{
    QObject::connect(&m_cursor.hooks(), &cursor::HookRoute::called, &m_guard, &Guard::hear);
    QObject::connect(&m_cursor.hooks(), &cursor::HookRoute::called, &m_hooksSetup, &HooksSetup::hear);
    m_cursor.hooks().gate().setDeviceCheck([this, &settings] {
        const auto devices = m_access.devices();
        const bool hasBotUser = !m_telegramUsers.all().isEmpty() || m_telegramUsers.isFixedBySetting();
        return (devices && !devices->isEmpty()) || (settings.telegramEnabled && hasBotUser);
    });
}

void Relay::connectFinishes()
{
    const auto noteFinish = [this](const QString &chatId) {
        m_drive.noteFinish(chatId, nameOfChat(m_hub->roster.chat(chatId), ", "));
        m_verifier.noteFinish(chatId);
    };
    QObject::connect(&m_alerting.finishes, &FinishWatch::finished, &m_drive, noteFinish);
    QObject::connect(&m_alerting.finishes, &FinishWatch::endedUnseen, &m_drive,
                     [noteFinish](const TurnEnd &end) {
                         if (!end.hasFailed)
                             noteFinish(end.chatId);
                     });
}

void Relay::connectDrive()
{
    // An operator's preset is its chat's.
    QObject::connect(&m_guard, &Guard::changed, &m_drive, &Drive::changed);
    m_alerting.alerts.leaveFinishesTo(std::bind_front(&FinishDigest::covers, &m_drive.finishDigest));
    QObject::connect(&m_alerting.alerts, &Alerts::raised, &m_drive, [this](const QList<Alert> &alerts) {
        for (const Alert &alert : alerts) {
            if (alert.kind != Alert::Kind::Finished)
                m_drive.speech.say(QString(alert.subject).replace(" / ", ", ") + ": " + alert.body());
        }
    });
}

void Relay::withdrawOrdersOf(const QString &actorId)
{
    m_drive.runner.callOff(actorId);
    m_hub->outbox.withdrawPromptsOf(actorId);
}

Result<std::unique_ptr<Relay>> Relay::start(std::unique_ptr<QLockFile> lock, SettingsStore &settings)
{
    returnLargeBuffersToSystem();
    const Settings &current = settings.current();
    setLogLevel(current.logLevel);
    startLogFile(current.dataDir);
    // A broken selectors file is reported by its check.
    auto script = cursor::PageScript::load(current.selectorsPath);
    if (!script)
        script = cursor::PageScript::load({});
    if (!script)
        return script.error();
    auto database = openStateDatabase(current.dataDir);
    if (!database)
        return database.error();
    auto hub = Hub::open(**database);
    if (!hub)
        return hub.error();

    std::unique_ptr<Relay> relay(
        new Relay(settings, std::move(lock), std::move(*database), std::move(*hub), std::move(*script)));
    if (const auto listening = relay->m_control.listen(); !listening)
        return listening.error();
    const auto areHooksInstalled = [&current] { return user_hooks::isInstalled(current.dataDir, "stop"); };
    if (const auto listening = relay->m_cursor.hooks().start(areHooksInstalled); !listening)
        return listening.error();
    return relay;
}

void Relay::whenAddressIsKnown(const std::function<void()> &then)
{
    Tailscale &tailscale = m_https.tailscale();
    if (tailscale.isLooking())
        QObject::connect(&tailscale, &Tailscale::changed, &m_https, then, Qt::SingleShotConnection);
    else
        then();
}

Result<> Relay::openWindow() const
{
    if (!m_open)
        return Error{code::unsupported,
                     "cursor-remote-cli serve is running with the same DATA_DIR, and has no "
                     "windows; stop it, then start CursorRemote again."};
    m_open();
    return {};
}

QList<Check> Relay::checks() const
{
    QList<Check> all;
    for (const SetupCheck &check : m_checks)
        all += check();
    return all;
}

} // namespace cr
