#pragma once

#include "services/patrol/RoleAssignments.h"

namespace cr::patrol {

inline constexpr int maxReminders = 3;

/// A file in tasks/, and what has become of it.
struct Task {
    enum class State { Queued, Delivered, Reported, Blocked, Stuck };

    TaskFile taskFile;
    std::optional<TaskFile> report;
    QString role; ///< Its recipient, as the role assignments name it.
    Entry entry;
    State state = State::Queued;
    /// Its recipient has since handed on a task that is still open, and so has a reason to be idle.
    bool awaitsOthers = false;

    bool isOpen() const { return state != State::Reported && state != State::Blocked; }
};

QString nameOf(Task::State state);

/// Oldest first.
QList<Task> tasksOf(const Team &team, const RoleAssignments &assignments);

/// The tasks and reports that have someone to wake, and have not yet woken them. Oldest first.
QList<TaskFile> filesToDeliver(const Team &team, const QList<Task> &tasks);

} // namespace cr::patrol
