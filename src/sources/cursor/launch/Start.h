#pragma once

#include "base/Settings.h"

namespace cr::cursor {

/// Starts `program` with its debugging port, as a process that outlives ours.
bool startProgram(const QString &program, quint16 port);

/// Finds Cursor and starts it, if that will open the port of `settings`. A Cursor that is running without it
/// would only open another window.
bool startIfItHelps(const Settings &settings);

} // namespace cr::cursor
