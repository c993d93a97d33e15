#pragma once

#include "settings/SettingsStore.h"
#include "sources/cursor/AutoReveal.h"
#include "sources/cursor/RouteMerger.h"
#include "sources/cursor/SelectorsFile.h"
#include "sources/cursor/StoredContent.h"
#include "sources/cursor/WindowSet.h"
#include "sources/cursor/hooks/HookRoute.h"
#include "sources/cursor/launch/Launcher.h"
#include "sources/cursor/screen/ScreenFallback.h"

namespace cr::cursor {

/// Cursor as the hub sees it: joins what its routes see, and gives each command to the best of them.
class CursorSource : public QObject, public ChatSource, public RequestOwner
{
public:
    CursorSource(Hub &hub, Database &database, PageScript script, SettingsStore &settings);

    void sendPrompt(PromptJob job) override;
    bool wouldInterrupt(const ChatOrWindow &place, const Operation &operation) const override;
    void operate(const ChatOrWindow &place, const Operation &operation, ActionCallback acted) override;
    void readPlan(const QString &chatId, const QString &planId,
                  std::function<void(Result<PlanText>)> reply) override;
    void takePicture(const ChatOrWindow &place, std::function<void(Result<Image>)> reply) override;
    void catchUp(const QString &chatId) override;
    void answer(const Request &request, const Action &action, const QString &typed,
                ActionCallback acted) override;

    StoredContent &stored() { return m_stored; }
    ScreenFallback &screen() { return m_screen; }
    HookRoute &hooks() { return m_hooks; }
    void useScreen(OpenScreen open);

    /// The program, the connection, the selectors, the database, OCR, and each capability at its worst.
    QList<Check> checks();

private:
    void apply(const Settings &settings, const Settings &before);
    void connectRoutes();
    void publishChat(const QString &chatId);
    void publishSource();
    /// The chat, if only the hooks can reach it now.
    HookedChat *hookedOnly(const QString &chatId);
    QCoro::Task<> loadOlder(ChatOrWindow place, ActionCallback acted);
    QCoro::Task<> loadNewer(QString chatId);
    void driveOperation(const ChatOrWindow &place, const Operation &operation, const ActionCallback &acted);
    void continueTurn(const Request &failure, const ActionCallback &acted);
    TrackedChat *mirrored(const QString &chatId) const;

    Hub &m_hub;
    SelectorsFile m_selectors;
    StoredContent m_stored;
    ChatCatalog m_catalog;
    WindowSet m_windows;
    HookRoute m_hooks;
    AutoReveal m_autoReveal;
    Launcher m_launcher;
    ScreenFallback m_screen;
    QHash<QString, RouteMerger> m_mergers;
    QString m_whyAbsent;
};

} // namespace cr::cursor
