#include "services/patrol/Tasks.h"

#include "model/RoleTitle.h"

#include <algorithm>

namespace cr::patrol {
namespace {

using TaskFilesById = QMultiHash<QString, const TaskFile *>;

bool goesFromTo(const TaskFile &taskFile, const QString &sender, const QString &recipient)
{
    return !rolesMeantBy(taskFile.sender, {sender}).isEmpty() &&
           !rolesMeantBy(taskFile.recipient, {recipient}).isEmpty();
}

/// Agents may give two tasks one id, also that of an archived one. Then the parties must fit too.
std::optional<TaskFile> answerTo(const TaskFile &task, const TaskFilesById &taskFiles)
{
    const QList<const TaskFile *> sameId = taskFiles.values(task.id);
    const bool isShared = std::ranges::count(sameId, TaskFile::Kind::Task, &TaskFile::kind) > 1;
    const TaskFile *newest = nullptr;
    for (const TaskFile *other : sameId) {
        const bool isArchived = other->kind == TaskFile::Kind::Archived;
        const bool fits = goesFromTo(*other, task.recipient, task.sender) ||
                          (isArchived && goesFromTo(*other, task.sender, task.recipient));
        const bool answers = (isArchived || other->kind == TaskFile::Kind::Report) &&
                             (fits || (!isShared && (!isArchived || other->sender.isEmpty())));
        if (answers && (!newest || newest->modified < other->modified))
            newest = other;
    }
    return newest ? std::optional(*newest) : std::nullopt;
}

Task::State stateOf(const Task &task, const Team &team)
{
    const QString status = task.report ? task.report->status : task.taskFile.status;
    if (status == "blocked")
        return Task::State::Blocked;
    if (task.report || status == "completed" || status == "done")
        return Task::State::Reported;
    if (task.taskFile.isForAdmin())
        return Task::State::Delivered;
    const bool isQuiet = team.isQuietForLong(task.entry, task.role);
    if (task.entry.state <= Entry::State::Sending && isQuiet && !team.hasReachedCap())
        return Task::State::Stuck;
    if (task.entry.state <= Entry::State::Sending && task.entry.reminders == 0)
        return Task::State::Queued;
    return isQuiet && task.entry.reminders >= maxReminders ? Task::State::Stuck : Task::State::Delivered;
}

} // namespace

QString nameOf(Task::State state)
{
    return QStringList{"queued", "delivered", "reported", "blocked", "stuck"}.at(static_cast<int>(state));
}

QList<Task> tasksOf(const Team &team, const RoleAssignments &assignments)
{
    TaskFilesById byId;
    for (const TaskFile &taskFile : team.taskFiles.all) {
        // A new report that can wake nobody must not end the reminders.
        if (taskFile.kind != TaskFile::Kind::Report || !taskFile.recipient.isEmpty() ||
            team.storedState.entries.value(taskFile.key()).state == Entry::State::Passed)
            byId.insert(taskFile.id, &taskFile);
    }
    QHash<QString, QString> roles;
    const auto roleOf = [&](const QString &name) {
        return roles.contains(name) ? roles[name] : roles[name] = assignments.find(name).role;
    };
    QList<Task> tasks;
    QHash<QString, QString> lastHandedOn;
    for (const TaskFile &taskFile : team.taskFiles.all) {
        if (taskFile.kind != TaskFile::Kind::Task || taskFile.recipient.isEmpty())
            continue;
        Task task{taskFile, answerTo(taskFile, byId), roleOf(taskFile.recipient),
                  team.storedState.entries.value(taskFile.key(), {.since = team.now()})};
        task.state = stateOf(task, team);
        if (task.isOpen())
            lastHandedOn.insert(roleOf(taskFile.sender), taskFile.id);
        tasks.append(task);
    }
    for (Task &task : tasks) {
        task.awaitsOthers = lastHandedOn.value(task.role) > task.taskFile.id;
        if (task.awaitsOthers && task.state == Task::State::Stuck && task.entry.state > Entry::State::Sending)
            task.state = Task::State::Delivered;
    }
    return tasks;
}

QList<TaskFile> filesToDeliver(const Team &team, const QList<Task> &tasks)
{
    QList<TaskFile> taskFiles;
    const auto addIfQueued = [&](const TaskFile &taskFile) {
        const auto entry = team.storedState.entries.constFind(taskFile.key());
        if (entry != team.storedState.entries.end() && entry->state == Entry::State::Queued &&
            !taskFile.isForAdmin())
            taskFiles.append(taskFile);
    };
    for (const Task &task : tasks) {
        if (task.isOpen())
            addIfQueued(task.taskFile);
    }
    for (const TaskFile &taskFile : team.taskFiles.all) {
        if (taskFile.kind == TaskFile::Kind::Report && !taskFile.recipient.isEmpty())
            addIfQueued(taskFile);
    }
    std::ranges::stable_sort(taskFiles, {}, &TaskFile::id);
    return taskFiles;
}

} // namespace cr::patrol
