#pragma once

#include <QList>
#include <QString>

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

/// Asks a program to close, as the user would, so it may ask back or refuse. False if it cannot be asked
/// without the risk of killing it, or of losing its set of windows.
bool askToClose(qint64 processId);

} // namespace cr
