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
    const bool isSole = task.kind == TaskFile::Kind::Task &&
                        std::ranges::count(sameId, TaskFile::Kind::Task, &TaskFile::kind) == 1;
    const auto rank = [](const TaskFile &answer) { return std::pair(answer.isReport(), answer.modified); };
    const TaskFile *best = nullptr;
    for (const TaskFile *other : sameId) {
        const bool isArchived = other->kind == TaskFile::Kind::Archived;
        const bool mayAnswer = other->isReport() || (isArchived && task.kind == TaskFile::Kind::Task);
        const bool fits = goesFromTo(*other, task.recipient, task.sender) ||
                          (isArchived && goesFromTo(*other, task.sender, task.recipient));
        if (mayAnswer && (fits || (isSole && (!isArchived || other->sender.isEmpty()))) &&
            (!best || rank(*best) < rank(*other)))
            best = other;
    }
    return best ? std::optional(*best) : std::nullopt;
}

bool isAlsoInTasks(const TaskFile &archived, const TaskFilesById &taskFiles)
{
    return std::ranges::any_of(taskFiles.values(archived.id), [&archived](const TaskFile *other) {
        return other->kind == TaskFile::Kind::Task && other->key() == archived.key();
    });
}

Task::State stateAfter(const TaskFile &answer, const StoredTeamState &storedState)
{
    using enum Task::State;
    // In the order of Progress.
    static const QList states{Unfinished, Reported, Unfinished, Failed, Blocked};
    const bool isArchivedCopy = answer.kind == TaskFile::Kind::Archived && !answer.isReport();
    return isArchivedCopy || storedState.closed.contains(answer.key())
               ? Reported
               : states.at(static_cast<int>(answer.progress));
}

Task::State stateOf(const Task &task, const Team &team)
{
    if (task.report)
        return stateAfter(*task.report, team.storedState);
    // "Pending" and the like are how a task begins.
    if (const Progress own = task.taskFile.progress;
        task.taskFile.kind == TaskFile::Kind::Task && own != Progress::Unclear && own != Progress::Unfinished)
        return stateAfter(task.taskFile, team.storedState);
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
    return QStringList{"queued", "delivered", "stuck", "reported", "blocked", "failed", "unfinished"}.at(
        static_cast<int>(state));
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
        if (taskFile.writtenAs != TaskFile::Kind::Task || taskFile.recipient.isEmpty())
            continue;
        Task task{taskFile, answerTo(taskFile, byId), roleOf(taskFile.recipient),
                  team.storedState.entries.value(taskFile.key(), {.since = team.now()})};
        if (taskFile.kind == TaskFile::Kind::Archived &&
            (isAlsoInTasks(taskFile, byId) ||
             !(task.report || (taskFile.isForAdmin() && isUnread(taskFile, team.storedState)))))
            continue;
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

bool isUnread(const TaskFile &taskFile, const StoredTeamState &storedState)
{
    return storedState.entries.value(taskFile.key(), {Entry::State::Passed}).state != Entry::State::Passed &&
           !storedState.dismissed.contains(taskFile.noticeKey());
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
