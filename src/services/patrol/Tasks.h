#pragma once

#include "services/patrol/RoleAssignments.h"

namespace cr::patrol {

inline constexpr int mostReminders = 3;

/// A file in tasks/, and what has become of it.
struct Task {
    enum class State { Queued, Delivered, Reported, Blocked, Stuck };

    Paper paper;
    std::optional<Paper> report;
    QString role; ///< Its recipient, as the cast names it.
    Entry entry;
    State state = State::Queued;
    /// Its recipient has since handed on a task that is still open, and so has a reason to be idle.
    bool awaitsOthers = false;

    bool isOpen() const { return state != State::Reported && state != State::Blocked; }
};

QString nameOf(Task::State state);

/// Oldest first.
QList<Task> tasksOf(const Team &team, const Cast &cast);

/// The tasks and reports that have someone to wake, and have not yet woken them. Oldest first.
QList<Paper> papersToDeliver(const Team &team, const QList<Task> &tasks);

} // namespace cr::patrol
