#include "libs/process/Backend.h"

#include "libs/process/Bash.h"
#include "libs/process/PowerShell.h"
#include "libs/process/Process.h"
#include "platform/ProcessTree.h"
#include "settings/Settings.h"

#include <QDir>
#include <QOperatingSystemVersion>
#include <QRegularExpression>

namespace cr::process {
namespace {

constexpr char cannotRun[] = "cannot_run";
constexpr int pollEveryMs = 20;

bool isWindows()
{
    return QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;
}

class KeptOutput
{
public:
    explicit KeptOutput(qsizetype maxSize) : m_maxSize(maxSize) {}

    void add(const QByteArray &bytes)
    {
        m_bytes += bytes;
        if (const qsizetype excess = m_bytes.size() - m_maxSize; excess > 0) {
            m_bytes.remove(m_maxSize / 4, excess);
            m_leftOut += excess;
        }
    }

    Ending ending() const
    {
        static const QRegularExpression terminalCodes(R"(\x1B\[[0-?]*[ -/]*[@-~]|[^\P{Cc}\n\t])");
        QByteArray bytes = m_bytes;
        if (m_leftOut > 0)
            bytes.insert(m_maxSize / 4,
                         QByteArray("\n[" + QByteArray::number(m_leftOut) + " bytes left out]\n"));
        return {{}, QString::fromUtf8(bytes).remove(terminalCodes), m_leftOut > 0};
    }

private:
    qsizetype m_maxSize;
    QByteArray m_bytes;
    qint64 m_leftOut = 0;
};

class LocalBackend : public Backend
{
public:
    QString shellName() const override { return isWindows() ? powerShellName() : QString("bash"); }

    Result<Ending> runShell(const QString &command, const Location &location,
                            const Allowance &allowance) const override
    {
        return runInShell(command, Steps::LastDecides, location, allowance);
    }

    Result<Ending> runCheck(const QString &command, const Location &location,
                            const Allowance &allowance) const override
    {
        return runInShell(command, Steps::AllMustPass, location, allowance);
    }

    Result<Ending> run(const Job &job, const Allowance &allowance) const override
    {
        QProcessEnvironment environment = environmentWithoutSecrets();
        // On Windows, Python would write to a pipe in the ANSI code page, and fail on any other letter.
        if (!environment.contains("PYTHONUTF8"))
            environment.insert("PYTHONUTF8", "1");

        QProcess process;
        process.setProgram(job.program);
        process.setArguments(job.arguments);
        process.setWorkingDirectory(job.folder);
        process.setProcessEnvironment(environment);
        process.setProcessChannelMode(QProcess::MergedChannels);

        KeptOutput output(allowance.maxOutputBytes);
        const QDeadlineTimer deadline(allowance.time);
        bool hasEnded = false;
        {
            const ProcessTree tree(process);
            if (!tree.hasStarted())
                return Error{cannotRun,
                             QString("%1 cannot be started in %2 (%3). Check that both exist.")
                                 .arg(QDir::toNativeSeparators(job.program),
                                      QDir::toNativeSeparators(job.folder), process.errorString())};
            process.write(job.input);
            process.closeWriteChannel();
            while (!hasEnded && !deadline.hasExpired() && !allowance.isStopped) {
                if (!process.waitForReadyRead(pollEveryMs))
                    process.waitForFinished(pollEveryMs);
                output.add(process.readAll());
                hasEnded = process.state() == QProcess::NotRunning;
            }
        }
        process.waitForFinished();
        output.add(process.readAll());

        Ending ending = output.ending();
        if (hasEnded && process.exitStatus() == QProcess::NormalExit)
            ending.exitCode = process.exitCode();
        else if (hasEnded)
            ending.output += "\n[It crashed, or was killed.]";
        else if (allowance.isStopped)
            ending.output += "\n[It was stopped.]";
        else
            ending.output += QString("\n[It was ended after %1 s, which is AGENCY_COMMAND_TIMEOUT_S.]")
                                 .arg(allowance.time.count());
        return ending;
    }

private:
    Result<Ending> runInShell(const QString &command, Steps steps, const Location &location,
                              const Allowance &allowance) const
    {
        QStringList names{"bash"};
        Job job{{}, bashArguments(command, steps), location.path};
        if (!location.wslDistribution.isEmpty()) {
            names = QStringList{"wsl.exe"};
            job.arguments = QStringList{"--distribution",
                                        location.wslDistribution,
                                        "--cd",
                                        location.path,
                                        "--exec",
                                        "bash",
                                        "-l"} +
                            job.arguments;
            job.folder = QDir::homePath();
        } else if (isWindows()) {
            names = powerShellPrograms();
            job.arguments = powerShellArguments(steps);
            job.input = command.toUtf8();
        }
        job.program = findFirstProgram(names, location.path);
        if (job.program.isEmpty())
            return Error{cannotRun, names.last() + " is not on PATH. Install it, then restart CursorRemote."};
        return run(job, allowance);
    }
};

} // namespace

const Backend &localBackend()
{
    static const LocalBackend local;
    return local;
}

Result<const Backend *> backendNamed(const QString &name)
{
    if (name == "local")
        return &localBackend();
    return Error{cannotRun, "E2B is not available: commands run only on this computer. Set "
                            "AGENCY_DEFAULT_BACKEND to local."};
}

QString abridged(const QString &text, qsizetype maxSize)
{
    if (text.size() <= maxSize)
        return text;
    QString start = text.left(maxSize / 4);
    QString end = text.right(maxSize - start.size());
    // Half a character is no JSON.
    if (!start.isEmpty() && start.back().isHighSurrogate())
        start.chop(1);
    if (!end.isEmpty() && end.front().isLowSurrogate())
        end.remove(0, 1);
    return start + QString("\n[%1 characters left out]\n").arg(text.size() - maxSize) + end;
}

} // namespace cr::process
