#pragma once

#include "base/Result.h"

#include <QLoggingCategory>

// Logs hold no secrets and no chat text. A name that a person chose goes in quotes, where the diagnostics
// report can find it and leave it out.
namespace cr {

/// Lets our `cr.*` categories through from `level` up. They go to standard error.
void setLogLevel(QtMsgType level);

QString logFolder(const QString &dataDir);
/// From now on, also writes every line to a file in logFolder(). Needs the lock on `dataDir`.
void startLogFile(const QString &dataDir);

/// For a write whose failure changes nothing that the caller could do.
void warnIfFailed(const Result<> &result);

} // namespace cr
