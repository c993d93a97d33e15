#pragma once

#include "base/Result.h"

#include <QProcessEnvironment>

namespace cr::desktop {

/// Runs the tray app until it is quit. If one is running with that `DATA_DIR`, raises it and returns at once.
Result<> run(const QProcessEnvironment &environment, bool inBackground);

} // namespace cr::desktop
