#include "platform/ShutdownSignal.h"

#include <QCoreApplication>

#ifdef Q_OS_WIN
#include <QWinEventNotifier>

#include <qt_windows.h>

#include <cstring>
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

std::wstring objectName(const QString &kind)
{
    return QString(R"(Local\CursorRemote.%1.%2)")
        .arg(kind)
        .arg(QCoreApplication::applicationPid())
        .toStdWString();
}

/// The installer starts us again with it. A 32-bit one has no documented way to read it from our process.
void publishCommandLine()
{
    const std::wstring line = GetCommandLineW();
    const auto size = static_cast<DWORD>((line.size() + 1) * sizeof(wchar_t));
    HANDLE memory = CreateFileMappingW(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE, 0, size,
                                       objectName("command").c_str());
    if (void *view = memory ? MapViewOfFile(memory, FILE_MAP_WRITE, 0, 0, size) : nullptr) {
        std::memcpy(view, line.c_str(), size);
        UnmapViewOfFile(view);
    }
}

/// Windows has no SIGTERM. The installer sets this event instead, in running.nsh.
void quitOnNamedEvent()
{
    if (HANDLE event = CreateEventW(nullptr, FALSE, FALSE, objectName("quit").c_str())) {
        auto *notifier = new QWinEventNotifier(event, QCoreApplication::instance());
        QObject::connect(notifier, &QWinEventNotifier::activated, notifier, &QCoreApplication::quit);
    }
}

} // namespace

void quitOnShutdownSignal()
{
    SetConsoleCtrlHandler(onConsoleEvent, TRUE);
    publishCommandLine();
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
