#include "sources/cursor/launch/Installation.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

#include <algorithm>

namespace cr::cursor {
namespace {

QStringList usualPlaces()
{
#ifdef Q_OS_WIN
    QStringList places{qEnvironmentVariable("LOCALAPPDATA") + "/Programs/cursor/Cursor.exe",
                       qEnvironmentVariable("ProgramFiles") + "/Cursor/Cursor.exe"};
    for (const QString &hive : QStringList{"HKEY_CURRENT_USER", "HKEY_LOCAL_MACHINE"}) {
        const QSettings installed(hive + R"(\Software\Microsoft\Windows\CurrentVersion\Uninstall)",
                                  QSettings::NativeFormat);
        for (const QString &product : installed.childGroups()) {
            const QString folder = installed.value(product + "/InstallLocation").toString();
            if (!folder.isEmpty() &&
                installed.value(product + "/DisplayName").toString().startsWith("Cursor"))
                places.append(folder + "/Cursor.exe");
        }
    }
    return places;
#else
    return {"/usr/share/cursor/cursor", "/opt/Cursor/cursor", "/usr/bin/cursor"};
#endif
}

bool isProgram(const QString &path)
{
    const QFileInfo file(path);
    return file.isFile() && file.isExecutable();
}

bool hasCursorsName(const QString &path)
{
    return QStringList{"cursor", "cursor.exe"}.contains(QFileInfo(path).fileName(), Qt::CaseInsensitive);
}

bool wasStartedFrom(const Process &process, const QString &path)
{
    const QFileInfo chosen(path);
    // The `cursor` command is a script in the installation's bin folder.
    const QFileInfo besideScript(QFileInfo(chosen.canonicalFilePath()).absolutePath() + "/../cursor");
    return QFileInfo(process.program) == chosen ||
           (chosen.exists() && QFileInfo(process.program) == besideScript) ||
           (!process.launcher.isEmpty() && QFileInfo(process.launcher) == chosen) ||
           (process.commandLine + u' ').startsWith(path + u' ');
}

QList<Process> findMainProcesses(const QString &chosenPath)
{
    QList<Process> all = findProcesses("cursor");
    all.removeIf([&chosenPath](const Process &process) {
        return chosenPath.isEmpty() ? !hasCursorsName(process.program) : !wasStartedFrom(process, chosenPath);
    });
    QList<Process> main = all;
    main.removeIf([&all](const Process &process) {
        return process.commandLine.contains(" --type=") ||
               std::ranges::count(all, process.parentId, &Process::id) > 0;
    });
    return main;
}

} // namespace

std::optional<quint16> Installation::requestedPort() const
{
    static const QRegularExpression flag(R"( --remote-debugging-port=([1-9][0-9]{0,4})\b)");
    for (const Process &process : running) {
        if (const quint16 port = flag.match(process.commandLine).captured(1).toUShort(); port != 0)
            return port;
    }
    return std::nullopt;
}

Installation findInstallation(const QString &chosenPath, const QString &lastProgram)
{
    Installation found{.running = findMainProcesses(chosenPath)};
    QStringList places{chosenPath};
    if (chosenPath.isEmpty()) {
        for (const Process &process : std::as_const(found.running))
            places.append(process.launcher.isEmpty() ? process.program : process.launcher);
        places << lastProgram << usualPlaces();
    }
    if (const auto place = std::ranges::find_if(places, isProgram); place != places.end())
        found.program = QDir::cleanPath(*place);
    return found;
}

QStringList launchArguments(quint16 port)
{
    return {QString("--remote-debugging-port=%1").arg(port), "--disable-background-timer-throttling",
            "--disable-renderer-backgrounding", "--disable-backgrounding-occluded-windows"};
}

} // namespace cr::cursor
