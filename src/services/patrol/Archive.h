#pragma once

#include "services/patrol/StoredTeamState.h"
#include "services/patrol/TaskFiles.h"

namespace cr::patrol {

/// Tasks and reports in log/ have one kind of name. Where their history tells them apart, that overrules the
/// guess from their text.
void placeArchivedFiles(TaskFiles &taskFiles, const StoredTeamState &storedState);

/// Whether the user must hear of it even though it has been archived.
bool concernsUser(const TaskFile &taskFile);

} // namespace cr::patrol
