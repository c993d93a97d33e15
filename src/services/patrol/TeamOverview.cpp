#include "services/patrol/TeamOverview.h"

#include "libs/text/Invisibles.h"
#include "model/json/Json.h"
#include "services/patrol/Preflight.h"
#include "services/patrol/Tasks.h"

#include <QJsonArray>

#include <algorithm>

namespace cr::patrol {
namespace {

constexpr qsizetype mostListed = 50;

QString detailOf(const Task &task, const Team &team)
{
    const Entry &entry = task.entry;
    if (!task.isOpen())
        return task.report ? withInvisiblesShown(task.report->title) : QString();
    if (task.paper.isForAdmin())
        return "It waits for you.";
    if (entry.state == Entry::State::Queued)
        return task.paper.isSettled() ? team.waits.value(task.role).reason
                                      : QString("It is still being written.");
    if (entry.state == Entry::State::Unconfirmed)
        return "Its nudge was not confirmed, and is not sent again. A reminder follows if nothing happens.";
    if (task.awaitsOthers)
        return "Its agent waits for a task that it handed on.";
    return entry.reminders > 0 ? QString("Reminders: %1 of 3.").arg(entry.reminders) : QString();
}

/// The latest on its recipient's chat, unless that is from before its report.
QString verdictOn(const Task &task, const Cast &cast, const Team &team)
{
    const auto &latest = team.context.latestVerification;
    const auto verification = task.report && latest ? latest(cast.find(task.role).chatId) : std::nullopt;
    if (!task.report || !verification || verification->beganAt < task.report->modified)
        return {};
    return verification->summary() +
           (verification->isOutdated ? QString(". The agent has worked since.") : QString());
}

/// Those that are not done first, and then the newest.
QJsonArray listTasks(QList<Task> tasks, const Cast &cast, const Team &team)
{
    std::ranges::reverse(tasks);
    std::stable_partition(tasks.begin(), tasks.end(),
                          [](const Task &task) { return task.state != Task::State::Reported; });
    QJsonArray listed;
    for (const Task &task : tasks.mid(0, mostListed))
        listed.append(QJsonObject{{"id", task.paper.id},
                                  {"path", task.paper.path},
                                  {"title", withInvisiblesShown(task.paper.title)},
                                  {"sender", task.paper.sender},
                                  {"recipient", task.paper.recipient},
                                  {"priority", withInvisiblesShown(task.paper.priority)},
                                  {"state", nameOf(task.state)},
                                  {"detail", detailOf(task, team)},
                                  {"verdict", verdictOn(task, cast, team)},
                                  {"reportPath", task.report ? task.report->path : QString()}});
    return listed;
}

QString problemOf(const Paper &paper, const Cast &cast, const Team &team)
{
    if (paper.kind == Paper::Kind::Issue)
        return {};
    if (paper.recipient.isEmpty())
        return "Its name is not like TASK-20260131-001-PM-to-DEV.md, so it wakes nobody.";
    const bool waits = team.ledger.entries.value(paper.key()).state == Entry::State::Queued;
    return paper.isForAdmin() || !waits ? QString() : cast.find(paper.recipient).problem;
}

/// What no task shows: issues, reports with no task, and files that wake nobody.
QJsonArray listOtherFiles(const QList<Task> &tasks, const Cast &cast, const Team &team)
{
    QSet<QString> shown;
    for (const Task &task : tasks)
        shown << task.paper.path << (task.report ? task.report->path : QString());
    QJsonArray listed;
    for (auto paper = team.papers.all.crbegin();
         paper != team.papers.all.crend() && listed.size() < mostListed; ++paper) {
        if (paper->kind == Paper::Kind::Archived ||
            (paper->kind == Paper::Kind::Task && shown.contains(paper->path)))
            continue;
        if (const QString problem = problemOf(*paper, cast, team);
            !problem.isEmpty() || !shown.contains(paper->path))
            listed.append(QJsonObject{
                {"path", paper->path}, {"title", withInvisiblesShown(paper->title)}, {"problem", problem}});
    }
    return listed;
}

QJsonArray listRoles(const Cast &cast, const Team &team)
{
    QJsonArray listed;
    for (const Member &member : cast.members()) {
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
    const Ledger &ledger = team.ledger;
    QJsonObject json{{"id", ledger.folder},
                     {"project", ledger.project},
                     {"windowId", team.window() ? team.window()->id : QString()},
                     {"isOn", ledger.isOn}};
    if (!ledger.isOn)
        return json;
    const Cast cast(team);
    const QList<Task> tasks = tasksOf(team, cast);
    QJsonObject counters{
        {"tasks", tasks.size()},
        {"reports", qsizetype(std::ranges::count(team.papers.all, Paper::Kind::Report, &Paper::kind))},
        {"issues", qsizetype(std::ranges::count(team.papers.all, Paper::Kind::Issue, &Paper::kind))}};
    for (const QString &name :
         QStringList{counter::files, counter::nudges, counter::reminders, counter::failures})
        counters.insert(name, ledger.counters.value(name));
    QJsonArray trace;
    for (const Step &step : team.trace)
        trace.append(QJsonObject{{"at", toIsoTime(step.at)}, {"stage", step.stage}, {"detail", step.detail}});
    const TeamFile file = team.papers.teamFile.value_or(TeamFile());
    json.insert("name", withInvisiblesShown(file.name));
    json.insert("leader", leaderOf(team, cast));
    json.insert("isDegraded", team.context.screen.isOn() && (team.isDegraded || !team.isInReach()));
    json.insert("roles", listRoles(cast, team));
    json.insert("tasks", listTasks(tasks, cast, team));
    json.insert("otherFiles", listOtherFiles(tasks, cast, team));
    json.insert("checks", toJsonArray(preflight(team, cast)));
    json.insert("counters", counters);
    json.insert("trace", trace);
    json.insert("lastSight", describeSight(team.lastSight));
    return json;
}

} // namespace cr::patrol
