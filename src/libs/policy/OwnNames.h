#pragma once

#include "libs/policy/Values.h"

namespace cr::policy {

/// Looks through quotes and escapes. A number counts only if no other digit touches it.
bool mentionsOwnName(const QString &text, const QStringList &ownNames);
/// Also finds a folder by a relative path, and a folder or a program by a wildcard.
bool leadsToOwnName(const Value &value, const Place &place, const QStringList &ownNames);

} // namespace cr::policy
