#include "app/Relay.h"

#include "base/DataDir.h"
#include "base/Schema.h"
#include "services/access/PhoneAddress.h"

#include <QLoggingCategory>

namespace cr {
namespace {
Q_LOGGING_CATEGORY(relayLog, "cr.relay")
}

Relay::Relay(const Settings &settings, std::unique_ptr<QLockFile> lock, std::unique_ptr<Database> database,
             std::unique_ptr<Hub> hub, cursor::PageScript script)
    : m_lock(std::move(lock)), m_database(std::move(database)), m_hub(std::move(hub)),
      m_cursor(*m_hub, std::move(script), settings), m_access(*m_database, m_hub->events),
      m_review(m_hub->roster, settings.dataDir + "/review",
               cursor::storedFolders(settings.cursorDatabasePath)),
      m_web(*m_hub, m_access, m_review, settings),
      m_control(
          *m_hub, m_access,
          {.dataDir = settings.dataDir,
           .phoneAddress = [this, settings] { return phoneAddress(settings, m_web.port(), listAdapters()); },
           .clientCount = [this] { return m_web.clientCount(); },
           .checks = {[this] { return m_cursor.checks(); },
                      [this] { return QList<Check>{m_access.check()}; }}})
{
    QObject::connect(&m_access, &Access::revoked, &m_hub->outbox, &Outbox::withdrawPromptsOf);
}

Result<std::unique_ptr<Relay>> Relay::start(const Settings &settings)
{
    auto script = cursor::PageScript::load(settings.selectorsPath);
    if (!script)
        return script.error();
    auto lock = lockDataDir(settings.dataDir);
    if (!lock)
        return lock.error();
    auto database = openStateDatabase(settings.dataDir);
    if (!database)
        return database.error();
    auto hub = Hub::open(**database);
    if (!hub)
        return hub.error();

    std::unique_ptr<Relay> relay(
        new Relay(settings, std::move(*lock), std::move(*database), std::move(*hub), std::move(*script)));
    if (const auto listening = relay->m_web.listen(); !listening)
        return listening.error();
    if (const auto listening = relay->m_control.listen(); !listening)
        return listening.error();
    if (settings.telegramEnabled)
        qCWarning(relayLog) << "TELEGRAM_ENABLED is set, but this version has no Telegram bot.";
    return relay;
}

} // namespace cr
