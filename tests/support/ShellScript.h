#pragma once

#include <QCoreApplication>
#include <QOperatingSystemVersion>
#include <QProcess>

namespace cr::test {

inline constexpr bool isWindows = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;

/// Under Wine, the folder of sh.exe and wsl.exe, which run the Linux programs.
inline QString linuxProgramsFolder()
{
    return QCoreApplication::applicationDirPath() + "/linux-programs";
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
