#pragma once

#include "frontends/desktop/Announcer.h"
#include "frontends/desktop/Speaker.h"
#include "frontends/desktop/Windows.h"
#include "frontends/desktop/tray/Tray.h"

#include <QDeadlineTimer>

namespace cr::desktop {

/// The tray icon and its windows. Where there is no tray, an ordinary program that ends with its last window.
class Desktop : public QObject
{
public:
    explicit Desktop(const Parts &parts);

    /// Shows what someone who has just started the program wants: the checklist until a phone is paired,
    /// and after that the mirror.
    void present();

private:
    bool hasTray();
    void watchTray();

    Parts m_parts;
    Shell m_shell;
    Windows m_windows;
    std::optional<Tray> m_tray;
    Announcer m_announcer;
    Speaker m_speaker;
    QDeadlineTimer m_timeout; ///< For a tray that is not there.
    QTimer m_trayWatch;
};

} // namespace cr::desktop
