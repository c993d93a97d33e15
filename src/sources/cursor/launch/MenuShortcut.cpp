#include "sources/cursor/launch/MenuShortcut.h"

#include <QCoreApplication>

namespace cr::cursor {

Shortcut menuShortcut(const SettingsStore &settings, const QString &program)
{
    QString trayApp = QCoreApplication::applicationDirPath() + "/cursor-remote";
#ifdef Q_OS_WIN
    trayApp += ".exe";
#endif
    // Its process knows only settings.env: not our environment, nor where an AppImage was seen running.
    const Settings &current = settings.current();
    QStringList arguments{"--start-cursor", "--cursor-program", program};
    if (settings.isOverridden(setting::cdpUrl))
        arguments << "--debugging-port" << QString::number(current.cdpUrl.port(80));
    if (current.dataDir != defaultSettings({}).dataDir)
        arguments << "--data-dir" << current.dataDir;
    return {Shortcut::Place::Menu, "Cursor with remote control", trayApp, arguments, "co.anysphere.cursor"};
}

} // namespace cr::cursor
