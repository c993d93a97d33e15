#include "app/StandaloneAgent.h"

#include "storage/DataDir.h"
#include "storage/Schema.h"

namespace cr {

StandaloneAgent::StandaloneAgent(std::unique_ptr<SettingsStore> settings, std::unique_ptr<Database> state,
                                 std::unique_ptr<Database> ownState, std::unique_ptr<Hub> hub)
    : m_settings(std::move(settings)), m_state(std::move(state)), m_ownState(std::move(ownState)),
      m_hub(std::move(hub)), m_scratch(m_settings->current().dataDir + "/task-XXXXXX"),
      m_secrets(m_settings->current().dataDir, m_keychain), m_guard(*m_hub, *m_state, m_settings->current()),
      m_verifier(*m_hub, *m_state, m_settings->current()),
      m_model(m_settings->current(), m_secrets, *m_state),
      m_agent({*m_hub, *m_state, *m_settings, m_model,
               // Its reader empties this folder, so it must never be an unnamed one.
               m_scratch.isValid() ? m_scratch.path() : m_settings->current().dataDir + "/task",
               [this](const Folder &folder) { return m_verifier.commandIn(folder).command; }})
{
}

Result<std::unique_ptr<StandaloneAgent>> StandaloneAgent::start()
{
    auto settings = SettingsStore::load(QProcessEnvironment::systemEnvironment());
    if (!settings)
        return settings.error();
    const QString dataDir = (*settings)->current().dataDir;
    // This makes the folder, and keeps two first starts from making the database at once.
    auto lock = lockDataDir(dataDir);
    for (const QDeadlineTimer timeout(std::chrono::seconds(2));
         !lock && lock.error().code == code::dataDirInUse && !timeout.hasExpired();) {
        QThread::msleep(20);
        lock = lockDataDir(dataDir);
    }
    auto state = lock ? openStateDatabase(dataDir) : lock.error();
    auto ownState = state ? openStateInMemory() : state.error();
    auto hub = ownState ? Hub::open(**ownState) : ownState.error();
    if (!hub)
        return hub.error();
    return std::unique_ptr<StandaloneAgent>(
        new StandaloneAgent(std::move(*settings), std::move(*state), std::move(*ownState), std::move(*hub)));
}

} // namespace cr
