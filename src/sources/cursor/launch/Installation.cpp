#include "sources/cursor/launch/Installation.h"

#include "sources/cursor/launch/DebugFlagRefusal.h"
#include "sources/cursor/launch/InstalledVersion.h"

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

bool hasCursorsName(const QString &path)
{
    return QStringList{"cursor", "cursor.exe"}.contains(QFileInfo(path).fileName(), Qt::CaseInsensitive);
}

bool isAppImage(const QString &path)
{
    return path.endsWith(".AppImage", Qt::CaseInsensitive);
}

/// Such a file is gone once its AppImage has ended.
bool isInsideAppImage(const QString &path)
{
    return path.contains("/.mount_");
}

bool isProgram(const QString &path)
{
    const QFileInfo file(path);
    return file.isFile() && file.isExecutable() && !isInsideAppImage(path);
}

/// On Windows, `where cursor` names a script that starts the program and ends.
QString programBehind(const QString &path)
{
    static const QRegularExpression command(R"([/\\]resources[/\\]app[/\\]bin[/\\]cursor(\.cmd)?$)",
                                            QRegularExpression::CaseInsensitiveOption);
    const QString program = QString(path).replace(command, "/Cursor.exe");
    return program != path && isProgram(program) ? program : path;
}

bool wasStartedFrom(const Process &process, const QString &path)
{
    const QString real = QFileInfo(path).canonicalFilePath();
    // The `cursor` command is a script in the installation's bin folder.
    const QStringList names{path, real, QDir::cleanPath(real + "/../../cursor")};
    const auto isChosen = [&names](const QString &file) {
        return !file.isEmpty() && names.contains(file, Qt::CaseInsensitive);
    };
    return isChosen(process.program) || isChosen(process.launcher) ||
           (process.commandLine + u' ').startsWith(path + u' ') ||
           (isAppImage(path) && process.launcher.isEmpty() && isInsideAppImage(process.program) &&
            hasCursorsName(process.program));
}

} // namespace

QList<Process> mainProcesses(const QList<Process> &candidates, const QString &chosenPath)
{
    QList<Process> all = candidates;
    all.removeIf([&](const Process &process) {
        // This one serves an AppImage's files. Without it, the Cursor inside would crash.
        const bool mountsImage = isAppImage(process.program) ||
                                 std::ranges::count(candidates, process.program, &Process::launcher) > 0;
        return mountsImage || process.runsAsNode ||
               (chosenPath.isEmpty() ? !hasCursorsName(process.program)
                                     : !wasStartedFrom(process, chosenPath));
    });
    QList<Process> main = all;
    main.removeIf([&all](const Process &process) {
        return process.commandLine.contains(" --type=") ||
               std::ranges::count(all, process.parentId, &Process::id) > 0;
    });
    return main;
}

bool Installation::refusesDebugger() const
{
    return version >= QVersionNumber(3, 32) || refusedAt.isValid();
}

std::optional<quint16> Installation::requestedPort() const
{
    static const QRegularExpression flag(R"( --remote-debugging-port=([1-9][0-9]{0,4})\b)");
    for (const Process &process : running) {
        if (const quint16 port = flag.match(process.commandLine).captured(1).toUShort(); port != 0)
            return port;
    }
    return std::nullopt;
}

Installation findInstallation(const QString &chosenPath, const QString &lastProgram, const QString &dataDir)
{
    const QString chosen = programBehind(chosenPath);
    Installation found{.running = mainProcesses(findProcesses("cursor"), chosen)};
    QStringList places{chosen};
    if (chosenPath.isEmpty()) {
        for (const Process &process : std::as_const(found.running))
            places.append(process.launcher.isEmpty() ? process.program : process.launcher);
        places << lastProgram << usualPlaces();
    }
    if (const auto place = std::ranges::find_if(places, isProgram); place != places.end()) {
        found.program = QDir::cleanPath(*place);
        found.version = installedVersion(found.program);
        found.refusedAt = refusal::timeOf(dataDir, found.program);
    }
    // An AppImage's files are there while it runs.
    if (found.version.isNull() && !found.running.isEmpty())
        found.version = installedVersion(found.running.first().program);
    return found;
}

bool isAnyCursorRunning(const QString &program)
{
    const QList<Process> candidates = findProcesses("cursor");
    return !mainProcesses(candidates, program).isEmpty() || !mainProcesses(candidates, {}).isEmpty();
}

QStringList launchArguments(quint16 port)
{
    return {QString("--remote-debugging-port=%1").arg(port), "--disable-background-timer-throttling",
            "--disable-renderer-backgrounding", "--disable-backgrounding-occluded-windows"};
}

} // namespace cr::cursor
