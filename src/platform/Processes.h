#pragma once

#include <QList>
#include <QProcessEnvironment>
#include <QString>

#include <future>

namespace cr {

struct Process {
    qint64 id = 0;
    qint64 parentId = 0;
    QString program;         ///< The file that is running.
    QString launcher;        ///< The file to start it with, if that is another: an AppImage.
    QString commandLine;     ///< Its words, joined by spaces.
    bool runsAsNode = false; ///< Electron's program, running a script in place of its application.
};

/// This user's processes that have `word`, in any letter case, in their program's name or first word.
/// It takes some milliseconds.
QList<Process> findProcesses(const QString &word);

/// It takes microseconds.
bool isRunning(qint64 processId);

/// Starts a process that outlives ours, in the home folder and with no input or output. The future will have
/// its exit code, or -1 if it is killed; it is not valid if the program cannot be run.
std::future<int> startDetached(const QString &program, const QStringList &arguments,
                               const QProcessEnvironment &environment);

/// Asks a program to close, as the user would, so it may ask back or refuse. False if it cannot be asked
/// without the risk of killing it, or of losing its set of windows.
bool askToClose(qint64 processId);

} // namespace cr
