#pragma once

#include "platform/Processes.h"

#include <QDateTime>
#include <QVersionNumber>

#include <optional>

namespace cr::cursor {

/// Cursor on this computer.
struct Installation {
    QString program;        ///< Empty if it is not to be found now.
    QList<Process> running; ///< Main processes, not their helpers.
    QVersionNumber version; ///< Null if it is not known.
    QDateTime refusedAt;    ///< When it would not start with the debugging flag, if that has happened.

    /// Whether it is known that a start with the flag would end at once.
    bool refusesDebugger() const;
    /// The port that a running Cursor was told to open.
    std::optional<quint16> requestedPort() const;
};

/// Of processes that have Cursor's name about them, those that are the application itself.
QList<Process> mainProcesses(const QList<Process> &candidates, const QString &chosenPath);

/// Looks at the disk and the process list. With `chosenPath`, no other Cursor counts. `lastProgram` is where
/// it was found before, which may be a place that only its process gave away.
Installation findInstallation(const QString &chosenPath, const QString &lastProgram, const QString &dataDir);
/// The one that `program` starts, or any other.
bool isAnyCursorRunning(const QString &program);

/// What makes Cursor open `port`, and keep drawing while it is hidden.
QStringList launchArguments(quint16 port);

} // namespace cr::cursor
