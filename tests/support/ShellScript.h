#pragma once

#include <QProcess>

namespace cr::test {

/// The output of a script that must succeed.
inline QByteArray runShellScript(const QString &folder, const QString &script)
{
    QProcess shell;
    shell.setWorkingDirectory(folder);
    shell.start("/bin/sh", {"-ec", script});
    if (!shell.waitForFinished() || shell.exitCode() != 0)
        qFatal("%s failed: %s", qPrintable(script), shell.readAllStandardError().constData());
    return shell.readAllStandardOutput();
}

} // namespace cr::test
