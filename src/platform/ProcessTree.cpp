#include "platform/ProcessTree.h"

#ifdef Q_OS_WIN
#include <qt_windows.h>
#else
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

ProcessTree::ProcessTree(QProcess &process)
{
    // A session of its own also keeps it from our terminal.
    process.setChildProcessModifier([] {
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    });
    process.start();
    if (process.waitForStarted())
        m_id = process.processId();
}

ProcessTree::~ProcessTree()
{
    if (m_id > 0)
        kill(static_cast<pid_t>(-m_id), SIGKILL);
}

#endif

} // namespace cr
