#pragma once

#include "sources/cursor/Snapshot.h"
#include "sources/cursor/hooks/CommandGate.h"
#include "sources/cursor/hooks/PromptDelivery.h"

#include <QCache>

namespace cr::cursor {

/// Cursor through its hooks and its files, which every version offers, with no flag and no restart.
class HookRoute : public QObject
{
    Q_OBJECT

public:
    HookRoute(Hub &hub, Database &state, const SettingsStore &settings, ChatDatabase &cursorDatabase,
              ChatCatalog &catalog);

    /// `areInstalled` tells whether the user's hooks.json has our hooks.
    Result<> start(std::function<bool()> areInstalled);
    /// Zero if Cursor is not running.
    void noteCursorProcess(qint64 processId);
    /// What its chats say while it is not connected.
    void explainAbsence(const QString &why);

    bool isConnected() const { return m_isConnected; }
    /// Null if the route does not know the chat.
    const Snapshot *snapshot(const QString &chatId) const;

    HookedChats &chats() { return m_chats; }
    CommandGate &gate() { return m_gate; }
    PromptDelivery &prompts() { return m_prompts; }

signals:
    void chatChanged(const QString &chatId);
    void connectionChanged();
    /// Once for each run of our hook, a project's included.
    void called(const cr::HookCall &call);

private:
    void take(HookLink *link);
    void takeForChat(HookLink *link);
    void assignToRootChat(HookLink *link);
    void noteCall();
    void checkInstallation();
    void updateConnection();
    void rebuild(const QString &chatId);
    void rebuildAll();

    Hub &m_hub;
    const Settings &m_settings;
    ChatCatalog &m_catalog;
    HookedChats m_chats;
    CommandGate m_gate;
    PromptDelivery m_prompts;
    HookServer m_server;
    QHash<QString, Snapshot> m_snapshots;
    QCache<QString, QString> m_chatOfSubagent{1'000};

    std::function<bool()> m_areInstalled;
    QTimer m_installationCheck;
    QString m_whyAbsent;
    qint64 m_processId = 0;
    bool m_isInstalled = false;
    bool m_isHeard = false; ///< From the Cursor that runs now.
    bool m_isConnected = false;
    bool m_runsEverything = false;
};

} // namespace cr::cursor
