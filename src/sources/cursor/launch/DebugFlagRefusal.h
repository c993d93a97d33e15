#pragma once

#include <QDateTime>

// That a program would not start with the debugging flag. It is kept in a file, since a shortcut's process
// has no database, and it holds until the program's own file changes.
namespace cr::cursor::refusal {

/// Invalid if none is noted.
QDateTime timeOf(const QString &dataDir, const QString &program);
void note(const QString &dataDir, const QString &program);
void forget(const QString &dataDir);

} // namespace cr::cursor::refusal
