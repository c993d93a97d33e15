#pragma once

#include "libs/confinement/SecretFiles.h"
#include "libs/git/WorkCopy.h"

namespace cr::git {

/// The patch of just these changes, without its list. Their paths are from the project's folder, and their
/// objects in `now` or in `earlier`, which may be null. It blocks.
Result<Patch> writePatch(const QList<ObjectChange> &changes, const WorkCopy &now, const WorkCopy *earlier,
                         confinement::SecretFiles secrets, const Timeout &timeout);

} // namespace cr::git
