#pragma once

#include "base/Result.h"

namespace cr::edit {

/// Applies one file's hunks. Models miscount, so a hunk goes where its lines are, nearest to where it says;
/// the lines themselves must match exactly.
Result<QString> applyUnifiedPatch(const QString &text, const QString &patch);

} // namespace cr::edit
