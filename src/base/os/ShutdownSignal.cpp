#include "base/os/ShutdownSignal.h"

#include <QCoreApplication>

#ifdef Q_OS_WIN
#include <QWinEventNotifier>

#include <qt_windows.h>
#else
#include <QSocketNotifier>

#include <array>
#include <csignal>
#include <unistd.h>
#endif

namespace cr {

#ifdef Q_OS_WIN

namespace {

// Windows calls this on a thread of its own.
BOOL WINAPI onConsoleEvent(DWORD event)
{
    const bool isAsked = QMetaObject::invokeMethod(QCoreApplication::instance(), &QCoreApplication::quit,
                                                   Qt::QueuedConnection);
    // After a closed window or a log-off, returning would end the process before it has tidied up.
    if (isAsked && event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return isAsked;
}

/// Windows has no SIGTERM. The installer sets this event instead, in running.nsh.
void quitOnNamedEvent()
{
    const QString name = QString(R"(Local\CursorRemote.quit.%1)").arg(QCoreApplication::applicationPid());
    if (HANDLE event = CreateEventW(nullptr, FALSE, FALSE, name.toStdWString().c_str())) {
        auto *notifier = new QWinEventNotifier(event, QCoreApplication::instance());
        QObject::connect(notifier, &QWinEventNotifier::activated, notifier, &QCoreApplication::quit);
    }
}

} // namespace

void quitOnShutdownSignal()
{
    SetConsoleCtrlHandler(onConsoleEvent, TRUE);
    quitOnNamedEvent();
}

#else

namespace {

// A signal handler may do next to nothing, so it wakes the event loop through a pipe.
std::array<int, 2> wakePipe{-1, -1};

void onSignal(int)
{
    [[maybe_unused]] const auto written = write(wakePipe[1], "!", 1);
}

} // namespace

void quitOnShutdownSignal()
{
    if (pipe(wakePipe.data()) != 0)
        return;
    auto *notifier = new QSocketNotifier(wakePipe[0], QSocketNotifier::Read, QCoreApplication::instance());
    QObject::connect(notifier, &QSocketNotifier::activated, notifier, [notifier] {
        notifier->setEnabled(false);
        QCoreApplication::quit();
    });

    struct sigaction action = {};
    action.sa_handler = onSignal;
    action.sa_flags = SA_RESTART;
    for (const int signalNumber : {SIGINT, SIGTERM, SIGHUP}) {
        // What nohup has told us to ignore stays ignored.
        struct sigaction inherited = {};
        sigaction(signalNumber, nullptr, &inherited);
        if (signalNumber != SIGHUP || inherited.sa_handler != SIG_IGN)
            sigaction(signalNumber, &action, nullptr);
    }
}

#endif

} // namespace cr
