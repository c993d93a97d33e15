#include "services/patrol/Tasks.h"

#include "model/RoleTitle.h"

#include <algorithm>

namespace cr::patrol {
namespace {

using PapersById = QMultiHash<QString, const Paper *>;

bool goesFromTo(const Paper &paper, const QString &sender, const QString &recipient)
{
    return !rolesMeantBy(paper.sender, {sender}).isEmpty() &&
           !rolesMeantBy(paper.recipient, {recipient}).isEmpty();
}

/// Agents may give two tasks one id, also that of an archived one. Then the parties must fit too.
std::optional<Paper> answerTo(const Paper &task, const PapersById &papers)
{
    const QList<const Paper *> sameId = papers.values(task.id);
    const bool isShared = std::ranges::count(sameId, Paper::Kind::Task, &Paper::kind) > 1;
    const Paper *newest = nullptr;
    for (const Paper *other : sameId) {
        const bool isArchived = other->kind == Paper::Kind::Archived;
        const bool fits = goesFromTo(*other, task.recipient, task.sender) ||
                          (isArchived && goesFromTo(*other, task.sender, task.recipient));
        const bool answers = (isArchived || other->kind == Paper::Kind::Report) &&
                             (fits || (!isShared && (!isArchived || other->sender.isEmpty())));
        if (answers && (!newest || newest->modified < other->modified))
            newest = other;
    }
    return newest ? std::optional(*newest) : std::nullopt;
}

Task::State stateOf(const Task &task, const Team &team)
{
    const QString status = task.report ? task.report->status : task.paper.status;
    if (status == "blocked")
        return Task::State::Blocked;
    if (task.report || status == "completed" || status == "done")
        return Task::State::Reported;
    if (task.paper.isForAdmin())
        return Task::State::Delivered;
    const bool isQuiet = team.isQuietForLong(task.entry, task.role);
    if (task.entry.state <= Entry::State::Sending && isQuiet && !team.hasReachedCap())
        return Task::State::Stuck;
    if (task.entry.state <= Entry::State::Sending && task.entry.reminders == 0)
        return Task::State::Queued;
    return isQuiet && task.entry.reminders >= mostReminders ? Task::State::Stuck : Task::State::Delivered;
}

} // namespace

QString nameOf(Task::State state)
{
    return QStringList{"queued", "delivered", "reported", "blocked", "stuck"}.at(static_cast<int>(state));
}

QList<Task> tasksOf(const Team &team, const Cast &cast)
{
    PapersById byId;
    for (const Paper &paper : team.papers.all) {
        // A new report that can wake nobody must not end the reminders.
        if (paper.kind != Paper::Kind::Report || !paper.recipient.isEmpty() ||
            team.ledger.entries.value(paper.key()).state == Entry::State::Passed)
            byId.insert(paper.id, &paper);
    }
    QHash<QString, QString> roles;
    const auto roleOf = [&](const QString &name) {
        return roles.contains(name) ? roles[name] : roles[name] = cast.find(name).role;
    };
    QList<Task> tasks;
    QHash<QString, QString> lastHandedOn;
    for (const Paper &paper : team.papers.all) {
        if (paper.kind != Paper::Kind::Task || paper.recipient.isEmpty())
            continue;
        Task task{paper, answerTo(paper, byId), roleOf(paper.recipient),
                  team.ledger.entries.value(paper.key(), {.since = team.now()})};
        task.state = stateOf(task, team);
        if (task.isOpen())
            lastHandedOn.insert(roleOf(paper.sender), paper.id);
        tasks.append(task);
    }
    for (Task &task : tasks) {
        task.awaitsOthers = lastHandedOn.value(task.role) > task.paper.id;
        if (task.awaitsOthers && task.state == Task::State::Stuck && task.entry.state > Entry::State::Sending)
            task.state = Task::State::Delivered;
    }
    return tasks;
}

QList<Paper> papersToDeliver(const Team &team, const QList<Task> &tasks)
{
    QList<Paper> papers;
    const auto addIfQueued = [&](const Paper &paper) {
        const auto entry = team.ledger.entries.constFind(paper.key());
        if (entry != team.ledger.entries.end() && entry->state == Entry::State::Queued && !paper.isForAdmin())
            papers.append(paper);
    };
    for (const Task &task : tasks) {
        if (task.isOpen())
            addIfQueued(task.paper);
    }
    for (const Paper &paper : team.papers.all) {
        if (paper.kind == Paper::Kind::Report && !paper.recipient.isEmpty())
            addIfQueued(paper);
    }
    std::ranges::stable_sort(papers, {}, &Paper::id);
    return papers;
}

} // namespace cr::patrol
