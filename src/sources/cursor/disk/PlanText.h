#pragma once

#include "sources/cursor/disk/PlanFile.h"

namespace cr::cursor {

/// Splits a plan, with "\n" line ends, into YAML front matter and body. Front matter that cannot be read
/// stays in the body, so nothing is hidden. The title is the plan's name, else its first heading, else empty.
PlanDocument parsePlan(const QString &text);

} // namespace cr::cursor
