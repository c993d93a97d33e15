#pragma once

#include "model/HookEvent.h"
#include "services/guard/PolicyFiles.h"

namespace cr {

/// The risk of what a hook is asked about, by the files alone, so that it holds with no app running.
/// `wslDistribution` is empty for a window on this computer.
Risk judgeHookEvent(const HookEvent &event, const PolicyFiles &files, const QString &wslDistribution);

} // namespace cr
