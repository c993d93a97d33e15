#include "services/patrol/TeamOverview.h"

#include "libs/text/Invisibles.h"
#include "model/json/Json.h"
#include "services/patrol/Archive.h"
#include "services/patrol/Preflight.h"
#include "services/patrol/Tasks.h"

#include <QJsonArray>

#include <algorithm>

namespace cr::patrol {
namespace {

constexpr qsizetype maxListed = 50;

QString detailOfReport(const Task &task, const TaskFile &report)
{
    const QString words = withInvisiblesShown(report.title.isEmpty() ? report.status : report.title);
    if (!report.isReport() || report.progress == Progress::Done)
        return words;
    if (task.state == Task::State::Reported)
        return "You have closed it. " + words;
    return report.progress == Progress::Unclear ? "Its report does not say that it is done. " + words : words;
}

bool waitsToBeRead(const TaskFile &taskFile, const Team &team)
{
    return concernsUser(taskFile) && isUnread(taskFile, team.storedState);
}

/// An archived task stays in the list until the user has read what it has for them.
bool isPutAway(const Task &task, const Team &team)
{
    return task.taskFile.kind == TaskFile::Kind::Archived && task.report &&
           !waitsToBeRead(*task.report, team);
}

QString detailOf(const Task &task, const Team &team)
{
    const Entry &entry = task.entry;
    if (!task.isOpen())
        return task.report ? detailOfReport(task, *task.report) : QString();
    if (task.taskFile.isForAdmin())
        return "It waits for you.";
    if (entry.state == Entry::State::Queued)
        return task.taskFile.isSettled() ? team.waits.value(task.role).reason
                                         : QString("It is still being written.");
    if (entry.state == Entry::State::Unconfirmed)
        return "Its nudge was not confirmed, and is not sent again. A reminder follows if nothing happens.";
    if (task.awaitsOthers)
        return "Its agent waits for a task that it handed on.";
    return entry.reminders > 0 ? QString("Reminders: %1 of 3.").arg(entry.reminders) : QString();
}

/// The latest on its recipient's chat, unless that is from before its report.
QString verdictOn(const Task &task, const RoleAssignments &assignments, const Team &team)
{
    const auto &latest = team.context.latestVerification;
    const auto verification =
        task.report && latest ? latest(assignments.find(task.role).chatId) : std::nullopt;
    if (!task.report || !verification || verification->beganAt < task.report->modified)
        return {};
    return verification->isOutdated ? "Outdated. " + verification->summary() + ". " + verification->note
                                    : verification->summary();
}

QJsonObject rowOf(const Task &task, const RoleAssignments &assignments, const Team &team)
{
    return {{"id", task.taskFile.id},
            {"path", task.taskFile.path},
            {"title", withInvisiblesShown(task.taskFile.title)},
            {"sender", task.taskFile.sender},
            {"recipient", task.taskFile.recipient},
            {"priority", withInvisiblesShown(task.taskFile.priority)},
            {"state", nameOf(task.state)},
            {"detail", detailOf(task, team)},
            {"verdict", verdictOn(task, assignments, team)},
            {"reportPath", task.report ? task.report->path : QString()}};
}

QJsonObject rowOf(const TaskFile &taskFile, const QString &problem)
{
    return {{"path", taskFile.path}, {"title", withInvisiblesShown(taskFile.title)}, {"problem", problem}};
}

/// Those that are not done first, and then the newest.
QJsonArray listTasks(QList<Task> tasks, const RoleAssignments &assignments, const Team &team)
{
    std::ranges::stable_sort(tasks, {}, [](const Task &task) { return task.taskFile.id; });
    std::ranges::reverse(tasks);
    std::stable_partition(tasks.begin(), tasks.end(),
                          [](const Task &task) { return task.state != Task::State::Reported; });
    QJsonArray listed;
    for (const Task &task : tasks.mid(0, maxListed))
        listed.append(rowOf(task, assignments, team));
    return listed;
}

QSet<QString> pathsIn(const QList<Task> &tasks)
{
    QSet<QString> paths;
    for (const Task &task : tasks)
        paths << task.taskFile.path << (task.report ? task.report->path : QString());
    return paths;
}

/// Its tasks with their reports, and its other files. The last by name come first.
QJsonArray listArchive(const QList<Task> &tasks, const RoleAssignments &assignments, const Team &team)
{
    const QSet<QString> shown = pathsIn(tasks);
    QJsonArray listed;
    for (auto taskFile = team.taskFiles.all.crbegin();
         taskFile != team.taskFiles.all.crend() && listed.size() < maxListed; ++taskFile) {
        if (taskFile->kind != TaskFile::Kind::Archived)
            break;
        const auto task = std::find_if(tasks.rbegin(), tasks.rend(), [&taskFile](const Task &one) {
            return one.taskFile.path == taskFile->path;
        });
        if (task != tasks.rend() && isPutAway(*task, team))
            listed.append(rowOf(*task, assignments, team));
        else if (!shown.contains(taskFile->path) && !waitsToBeRead(*taskFile, team))
            listed.append(rowOf(*taskFile, {}));
    }
    return listed;
}

QString problemOf(const TaskFile &taskFile, const RoleAssignments &assignments, const Team &team)
{
    if (taskFile.kind >= TaskFile::Kind::Issue)
        return {};
    if (taskFile.recipient.isEmpty())
        return "Its name is not like TASK-20260131-001-PM-to-DEV.md, so it wakes nobody.";
    const bool waits = team.storedState.entries.value(taskFile.key()).state == Entry::State::Queued;
    return taskFile.isForAdmin() || !waits ? QString() : assignments.find(taskFile.recipient).problem;
}

/// What no task shows: issues, reports with no task, and files that wake nobody.
QJsonArray listOtherFiles(const QList<Task> &tasks, const RoleAssignments &assignments, const Team &team)
{
    const QSet<QString> shown = pathsIn(tasks);
    QJsonArray listed;
    for (auto taskFile = team.taskFiles.all.crbegin();
         taskFile != team.taskFiles.all.crend() && listed.size() < maxListed; ++taskFile) {
        if ((taskFile->kind == TaskFile::Kind::Archived && !waitsToBeRead(*taskFile, team)) ||
            (taskFile->kind == TaskFile::Kind::Task && shown.contains(taskFile->path)))
            continue;
        if (const QString problem = problemOf(*taskFile, assignments, team);
            !problem.isEmpty() || !shown.contains(taskFile->path))
            listed.append(rowOf(*taskFile, problem));
    }
    return listed;
}

QJsonArray listRoles(const RoleAssignments &assignments, const Team &team)
{
    QJsonArray listed;
    for (const Member &member : assignments.members()) {
        const Chat *chat = team.context.hub.roster.chat(member.chatId);
        listed.append(QJsonObject{{"role", member.role},
                                  {"title", member.title},
                                  {"label", withInvisiblesShown(member.label)},
                                  {"chatId", member.chatId},
                                  {"status", nameOf(chat ? chat->status : AgentStatus::Unknown)},
                                  {"problem", member.problem}});
    }
    return listed;
}

QJsonValue describeSight(const std::optional<ScreenReport> &sight)
{
    if (!sight)
        return {};
    QJsonArray roles;
    for (const SeenRole &role : sight->roles)
        roles.append(
            QJsonObject{{"title", role.title}, {"isActive", role.isActive}, {"isBusy", role.isBusy}});
    return QJsonObject{{"roles", roles}, {"scanMs", static_cast<qint64>(sight->scanTime.count())}};
}

} // namespace

QJsonObject overviewOf(const Team &team)
{
    const StoredTeamState &storedState = team.storedState;
    QJsonObject json{{"id", storedState.folder},
                     {"project", storedState.project},
                     {"windowId", team.window() ? team.window()->id : QString()},
                     {"isOn", storedState.isOn}};
    if (!storedState.isOn)
        return json;
    const RoleAssignments assignments(team);
    const QList<Task> tasks = tasksOf(team, assignments);
    QList<Task> current = tasks;
    current.removeIf([&team](const Task &task) { return isPutAway(task, team); });
    QJsonObject counters{
        {"tasks", current.size()},
        {"reports",
         qsizetype(std::ranges::count(team.taskFiles.all, TaskFile::Kind::Report, &TaskFile::kind))},
        {"issues",
         qsizetype(std::ranges::count(team.taskFiles.all, TaskFile::Kind::Issue, &TaskFile::kind))}};
    for (const QString &name :
         QStringList{counter::files, counter::nudges, counter::reminders, counter::failures})
        counters.insert(name, storedState.counters.value(name));
    QJsonArray trace;
    for (const Step &step : team.trace)
        trace.append(QJsonObject{{"at", toIsoTime(step.at)}, {"stage", step.stage}, {"detail", step.detail}});
    const TeamFile file = team.taskFiles.teamFile.value_or(TeamFile());
    json.insert("name", withInvisiblesShown(file.name));
    json.insert("leader", leaderOf(team, assignments));
    json.insert("isDegraded", team.context.screen.isOn() && (team.isDegraded || !team.isInReach()));
    json.insert("roles", listRoles(assignments, team));
    json.insert("tasks", listTasks(current, assignments, team));
    json.insert("otherFiles", listOtherFiles(tasks, assignments, team));
    json.insert("archive", listArchive(tasks, assignments, team));
    json.insert("checks", toJsonArray(preflight(team, assignments)));
    json.insert("counters", counters);
    json.insert("trace", trace);
    json.insert("lastSight", describeSight(team.lastScreenReport));
    return json;
}

} // namespace cr::patrol
