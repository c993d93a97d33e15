#include "platform/ProcessTree.h"

#ifdef Q_OS_WIN
#include <qt_windows.h>
#else
#include "base/Random.h"

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>
#endif

namespace cr {

#ifdef Q_OS_WIN

ProcessTree::ProcessTree(QProcess &process) : m_job(CreateJobObjectW(nullptr, nullptr))
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(m_job, JobObjectExtendedLimitInformation, &limits, sizeof limits);

    // Suspended, so that it starts nothing before it is in the job.
    PROCESS_INFORMATION *started = nullptr;
    process.setCreateProcessArgumentsModifier([&started](QProcess::CreateProcessArguments *arguments) {
        arguments->flags |= CREATE_SUSPENDED | CREATE_NO_WINDOW;
        started = arguments->processInformation;
    });
    process.start();
    process.setCreateProcessArgumentsModifier({});
    if (!process.waitForStarted() || !started)
        return;
    if (!AssignProcessToJobObject(m_job, started->hProcess)) {
        process.kill();
        return;
    }
    ResumeThread(started->hThread);
    m_id = process.processId();
}

ProcessTree::~ProcessTree()
{
    if (m_job)
        CloseHandle(m_job);
}

#else

namespace {

/// Its input ends when we close it or die. It then kills the process group that it was told of, and whatever
/// has inherited the variable $1, which finds the daemons that have left the group.
constexpr char watchdogScript[] = R"sh(
read -r group; read -r nothing
[ -z "$group" ] || kill -s KILL -- "-$group"
for round in 1 2 3 4 5 6 7 8; do
    marked=$(grep -lsxzF "$1=1" /proc/[0-9]*/environ)
    [ -n "$marked" ] || break
    for file in $marked; do id=${file#/proc/}; kill -s KILL "${id%/environ}"; done
done
)sh";

} // namespace

ProcessTree::ProcessTree(QProcess &process)
{
    const QString mark = "CURSOR_REMOTE_JOB_" + QString::fromLatin1(randomBytes(8).toHex());
    // Sessions of their own keep both from our terminal and its signals.
    m_watchdog.setChildProcessModifier([] { setsid(); });
    QProcessEnvironment bare;
    bare.insert("PATH", "/usr/bin:/bin:" + qEnvironmentVariable("PATH"));
    m_watchdog.setProcessEnvironment(bare);
    m_watchdog.setStandardErrorFile(QProcess::nullDevice());
    m_watchdog.start("/bin/sh", {"-c", watchdogScript, "sh", mark});
    m_watchdog.waitForStarted();

    QProcessEnvironment environment = process.processEnvironment();
    environment.insert(mark, "1");
    process.setProcessEnvironment(environment);
    process.setChildProcessModifier([] {
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    });
    process.start();
    if (!process.waitForStarted())
        return;
    m_id = process.processId();
    m_watchdog.write(QByteArray::number(m_id) + '\n');
    m_watchdog.waitForBytesWritten();
}

ProcessTree::~ProcessTree()
{
    // The command may have killed the watchdog.
    if (m_id > 0)
        kill(static_cast<pid_t>(-m_id), SIGKILL);
    m_watchdog.closeWriteChannel();
    m_watchdog.waitForFinished();
}

#endif

} // namespace cr
