#pragma once

#include "base/Result.h"

#include <QLoggingCategory>

namespace cr {

/// Sends our `cr.*` categories to standard error from `level` up. Logs hold no secrets and no chat text.
void startLogging(QtMsgType level);

/// For a write whose failure changes nothing that the caller could do.
void warnIfFailed(const Result<> &result);

} // namespace cr
