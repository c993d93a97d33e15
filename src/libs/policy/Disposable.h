#pragma once

#include "libs/policy/Values.h"

namespace cr::policy {

/// Whether its path says that a build, an install or a test makes it again, or that it is temporary.
bool isDisposable(const Value &target, const Place &place);
bool isDatabaseFile(const QString &plain);
/// Going by its extension. Folders have dots too: `Shop.Api`, `example.com`.
bool looksLikeFile(const QString &path);

} // namespace cr::policy
