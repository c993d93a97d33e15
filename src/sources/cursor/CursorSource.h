#pragma once

#include "base/SettingsStore.h"
#include "sources/cursor/AutoReveal.h"
#include "sources/cursor/SelectorsFile.h"
#include "sources/cursor/StoredContent.h"
#include "sources/cursor/WindowSet.h"
#include "sources/cursor/launch/Launcher.h"
#include "sources/cursor/screen/ScreenFallback.h"

namespace cr::cursor {

/// Cursor as the hub sees it: hands each command to the flow that carries it out.
class CursorSource : public QObject, public ChatSource, public RequestOwner
{
public:
    CursorSource(Hub &hub, PageScript script, SettingsStore &settings);

    void sendPrompt(PromptJob job) override;
    bool wouldInterrupt(const Place &place, const Operation &operation) const override;
    void operate(const Place &place, const Operation &operation, Acted acted) override;
    void readPlan(const QString &chatId, const QString &planId,
                  std::function<void(Result<PlanText>)> reply) override;
    void takePicture(const Place &place, std::function<void(Result<Image>)> reply) override;
    void catchUp(const QString &chatId) override;
    void answer(const Request &request, const Action &action, const QString &typed, Acted acted) override;

    StoredContent &stored() { return m_stored; }
    ScreenFallback &screen() { return m_screen; }

    /// The program, the connection, the selectors, the database, OCR, and each capability at its worst.
    QList<Check> checks();

private:
    void apply(const Settings &settings, const Settings &before);
    QCoro::Task<> loadOlder(Place place, Acted acted);
    QCoro::Task<> loadNewer(QString chatId);
    void driveOperation(const Place &place, const Operation &operation, const Acted &acted);
    void continueTurn(const Request &failure, const Acted &acted);
    MirroredChat *mirrored(const QString &chatId) const;

    Hub &m_hub;
    SelectorsFile m_selectors;
    StoredContent m_stored;
    WindowSet m_windows;
    AutoReveal m_autoReveal;
    Launcher m_launcher;
    ScreenFallback m_screen;
};

} // namespace cr::cursor
