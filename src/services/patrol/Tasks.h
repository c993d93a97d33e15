#pragma once

#include "services/patrol/RoleAssignments.h"

namespace cr::patrol {

inline constexpr int maxReminders = 3;

/// A file in tasks/, or one in the archive that has a report or is for the user, and what has become of it.
struct Task {
    enum class State { Queued, Delivered, Stuck, Reported, Blocked, Failed, Unfinished };

    TaskFile taskFile;
    std::optional<TaskFile> report;
    QString role; ///< Its recipient, as the role assignments name it.
    Entry entry;
    State state = State::Queued;
    /// Its recipient has since handed on a task that is still open, and so has a reason to be idle.
    bool awaitsOthers = false;

    /// Whether its recipient has yet to answer.
    bool isOpen() const { return state < State::Reported; }
};

QString nameOf(Task::State state);

/// Oldest first.
QList<Task> tasksOf(const Team &team, const RoleAssignments &assignments);

/// Whether its card is due, and has been neither answered nor dismissed.
bool isUnread(const TaskFile &taskFile, const StoredTeamState &storedState);

/// The tasks and reports that have someone to wake, and have not yet woken them. Oldest first.
QList<TaskFile> filesToDeliver(const Team &team, const QList<Task> &tasks);

} // namespace cr::patrol
