#pragma once

#include <QCoreApplication>
#include <QFile>
#include <QOperatingSystemVersion>
#include <QProcess>

namespace cr::test {

inline constexpr bool isWindows = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;

inline constexpr char needsLinks[] = "Wine does not show symbolic links to Windows' programs";

/// Under Wine, the folder of sh.exe and the like, which run the Linux programs.
inline QString linuxProgramsFolder()
{
    return QCoreApplication::applicationDirPath() + "/linux-programs";
}

/// What to start for a Linux program. Windows itself has no such folder, and looks on PATH.
inline QString linuxProgram(const QString &name)
{
    const QString underWine = linuxProgramsFolder() + u'/' + name + ".exe";
    return QFile::exists(underWine) ? underWine : name;
}

/// The output of a script that must succeed.
inline QByteArray runShellScript(const QString &folder, const QString &script)
{
    QProcess shell;
    shell.setWorkingDirectory(folder);
    shell.start(isWindows ? linuxProgramsFolder() + "/sh.exe" : QString("/bin/sh"), {"-ec", script});
    if (!shell.waitForFinished() || shell.exitCode() != 0)
        qFatal("%s failed: %s", qPrintable(script), shell.readAllStandardError().constData());
    return shell.readAllStandardOutput();
}

} // namespace cr::test
