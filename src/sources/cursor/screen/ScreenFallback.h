#pragma once

#include "platform/Screen.h"
#include "ports/ScreenRoute.h"
#include "settings/Settings.h"

#include <QObject>

namespace cr::cursor {

class NudgeFlow;

/// Cursor by OCR, one job at a time, on another thread.
class ScreenFallback : public QObject, public ScreenRoute
{
public:
    explicit ScreenFallback(const Settings &settings);
    ~ScreenFallback() override;
    Q_DISABLE_COPY_MOVE(ScreenFallback)

    /// Until then there is no screen to read.
    void useScreen(OpenScreen open) { m_open = open; }

    bool isOn() const override { return m_settings.patrolOcr; }
    Check check() const override;
    void carryOut(ScreenJob job, std::function<void(const ScreenReport &)> done) override;

private:
    struct Shared;

    Result<std::unique_ptr<Screen>> openScreen() const;

    const Settings &m_settings;
    OpenScreen m_open = nullptr;
    std::shared_ptr<Shared> m_shared; ///< With the thread, which may outlast us.
    bool m_isWorking = false;
};

} // namespace cr::cursor
