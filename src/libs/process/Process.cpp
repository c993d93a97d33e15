#include "libs/process/Process.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>

namespace cr::process {
namespace {

constexpr int lookEveryMs = 50;
constexpr qsizetype maxComplaintLength = 4'000;

QProcessEnvironment environmentWith(const QMap<QString, QString> &added)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString &name : environment.keys()) {
        // WSLENV would carry more of them into WSL.
        if (name.startsWith("GIT_", Qt::CaseInsensitive) || name == "WSLENV")
            environment.remove(name);
    }
    for (auto variable = added.begin(); variable != added.end(); ++variable)
        environment.insert(variable.key(), variable.value());
    return environment;
}

} // namespace

QString findProgram(const QString &name, const QString &untrustedFolder)
{
    const QString untrusted = QFileInfo(untrustedFolder).canonicalFilePath();
    for (const QString &folder : qEnvironmentVariable("PATH").split(QDir::listSeparator())) {
        const QString found =
            QDir::isAbsolutePath(folder) ? QStandardPaths::findExecutable(name, {folder}) : QString();
        const bool isPlanted =
            !untrusted.isEmpty() &&
            (QFileInfo(folder).canonicalFilePath() + u'/').startsWith(untrusted + u'/', Qt::CaseInsensitive);
        if (!found.isEmpty() && !isPlanted)
            return found;
    }
    return {};
}

QString findFirstProgram(const QStringList &names, const QString &untrustedFolder)
{
    for (const QString &name : names) {
        if (QString found = findProgram(name, untrustedFolder); !found.isEmpty())
            return found;
    }
    return {};
}

Result<Output> runProgram(const QString &program, const Invocation &invocation, const Timeout &timeout)
{
    QProcess process;
    process.setProcessEnvironment(environmentWith(invocation.environment));
    process.setWorkingDirectory(QFileInfo(program).path());
    process.start(program, invocation.arguments);
    if (!process.waitForStarted())
        return Error{failure::gitMissing, QString("%1 cannot be started (%2). Install it again.")
                                              .arg(QDir::toNativeSeparators(program), process.errorString())};
    process.write(invocation.input);
    process.closeWriteChannel();

    Output output;
    bool isGivenUp = false;
    while (process.state() != QProcess::NotRunning && !output.isCut && !isGivenUp) {
        if (!process.waitForReadyRead(lookEveryMs))
            process.waitForFinished(1);
        output.text += process.readAllStandardOutput();
        output.complaint = (output.complaint + process.readAllStandardError()).right(maxComplaintLength);
        output.isCut = output.text.size() > invocation.maxOutputBytes;
        isGivenUp = timeout.deadline.hasExpired() || (timeout.isCancelled && *timeout.isCancelled);
    }
    if (process.state() != QProcess::NotRunning) {
        process.kill();
        process.waitForFinished();
    }
    if (isGivenUp)
        return Error{failure::gitFailed, "Git took too long in this folder. Try again; if it has large "
                                         "generated folders, add them to .gitignore."};
    output.exitCode = process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    return output;
}

} // namespace cr::process
