#include "services/patrol/Archive.h"

namespace cr::patrol {
namespace {

/// A report's key may end in its status.
bool wasSeenAt(const QString &path, const StoredTeamState &storedState)
{
    const QString key = path.toLower();
    const auto entry = storedState.entries.lowerBound(key);
    return entry != storedState.entries.end() && entry.key().startsWith(key);
}

} // namespace

void placeArchivedFiles(TaskFiles &taskFiles, const StoredTeamState &storedState)
{
    for (TaskFile &taskFile : taskFiles.all) {
        // One that has settled was placed before.
        if (taskFile.kind != TaskFile::Kind::Archived || taskFile.isSettled())
            continue;
        const QString itsTask =
            QString("tasks/%1-%2-to-%3.md").arg(taskFile.id, taskFile.recipient, taskFile.sender);
        const bool wasTask = wasSeenAt("tasks/" + taskFile.name(), storedState);
        if (wasSeenAt("reports/" + taskFile.name(), storedState) ||
            (!wasTask && wasSeenAt(itsTask, storedState)))
            taskFile.writtenAs = TaskFile::Kind::Report;
        else if (wasTask)
            taskFile.writtenAs = TaskFile::Kind::Task;
    }
}

bool concernsUser(const TaskFile &taskFile)
{
    return taskFile.isForAdmin() || (taskFile.isReport() && taskFile.progress != Progress::Done);
}

} // namespace cr::patrol
