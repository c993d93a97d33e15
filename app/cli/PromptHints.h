#pragma once

#include "model/HookEvent.h"

namespace cr::cli {

/// The mode that a prompt seems to call for, and what is left of the project's latest plan.
QString hintsFor(const HookEvent &prompt);

} // namespace cr::cli
