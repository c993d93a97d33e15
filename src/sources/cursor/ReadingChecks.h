#pragma once

#include "model/Check.h"

namespace cr {
class Roster;
}

namespace cr::cursor {

/// Whether any chat can be read, each window that cannot, and each capability at its worst.
QList<Check> readingChecks(const Roster &roster);

} // namespace cr::cursor
