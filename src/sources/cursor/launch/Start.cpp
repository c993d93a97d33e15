#include "sources/cursor/launch/Start.h"

#include "sources/cursor/launch/Diagnosis.h"

#include <QDir>
#include <QProcess>

namespace cr::cursor {

bool startProgram(const QString &program, quint16 port)
{
    // Agents can read Cursor's environment.
    QProcessEnvironment environment = environmentWithoutSecrets();
    // With this, which Cursor's terminals can pass on, its program would run as Node.
    environment.remove("ELECTRON_RUN_AS_NODE");

    QProcess process;
    process.setProgram(program);
    process.setArguments(launchArguments(port));
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(QDir::homePath());
    process.setStandardInputFile(QProcess::nullDevice());
    process.setStandardOutputFile(QProcess::nullDevice());
    process.setStandardErrorFile(QProcess::nullDevice());
    return process.startDetached();
}

bool startIfItHelps(const Settings &settings)
{
    const Observation wanted{settings.cdpUrl};
    if (!wanted.isLocal())
        return false;
    const Installation found = findInstallation(settings.cursorPath, {});
    if (found.program.isEmpty() || (!found.running.isEmpty() && found.requestedPort() != wanted.portNumber()))
        return false;
    return startProgram(found.program, wanted.portNumber());
}

} // namespace cr::cursor
