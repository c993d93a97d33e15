#include "services/patrol/TeamNotices.h"

#include "libs/text/Invisibles.h"
#include "services/patrol/TeamFiles.h"

#include <algorithm>

namespace cr::patrol {
namespace {

constexpr qsizetype maxPosted = 10;

Action replyAction()
{
    return {"Write an answer", Action::Type::Other, "reply"};
}

QString gistOf(const TaskFile &taskFile)
{
    return taskFile.title.isEmpty() ? taskFile.id : taskFile.id + ": " + withInvisiblesShown(taskFile.title);
}

/// With what it asks.
QString wordsOf(const TaskFile &taskFile)
{
    const bool statusSaysMore = taskFile.progress == Progress::Unclear || taskFile.status.contains(u' ');
    QStringList lines{gistOf(taskFile), withInvisiblesShown(taskFile.excerpt)};
    if (statusSaysMore && !taskFile.status.isEmpty())
        lines.insert(1, "Status: " + withInvisiblesShown(taskFile.status));
    lines.removeAll(QString());
    return lines.join(u'\n');
}

QString newsOf(const QString &role, const QString &project, const TaskFile &taskFile)
{
    // In the order of Progress.
    static const QStringList verbs{"reports, but does not say that the task is done", "reports to you",
                                   "has not finished", "has failed", "is blocked"};
    return QString("%1 in %2 %3. %4")
        .arg(role, project, verbs.at(static_cast<int>(taskFile.progress)), wordsOf(taskFile));
}

} // namespace

void TeamNotices::update(const RoleAssignments &assignments, const QList<Task> &tasks,
                         const QList<TaskFile> &due)
{
    QList<Notice> notices =
        aboutQueue(assignments, due) + aboutTasks(tasks) + aboutReports(assignments, tasks);
    QStringList &dismissed = m_team.storedState.dismissed;
    if (m_team.taskFiles.problem.isEmpty())
        dismissed.removeIf([&notices](const QString &key) {
            // Only what is about the moment can come up anew.
            return key.startsWith("queue:") && std::ranges::count(notices, key, &Notice::key) == 0;
        });
    // A file that was copied to the archive is there twice.
    QSet<QString> seen;
    notices.removeIf([&](const Notice &notice) {
        const bool isRepeat = seen.contains(notice.key);
        seen.insert(notice.key);
        return isRepeat || dismissed.contains(notice.key);
    });
    notices.resize(std::min(notices.size(), maxPosted));
    for (Notice &notice : notices) {
        // A change would make a new card of it, and a new alert.
        if (const auto posted = std::ranges::find(m_posted, notice.key, &Notice::key);
            posted != m_posted.end()) {
            posted->taskFile = notice.taskFile;
            notice = *posted;
        } else {
            notice.chatId = assignments.find(notice.role).chatId;
        }
    }
    publish(notices);
}

QList<TeamNotices::Notice> TeamNotices::aboutTasks(const QList<Task> &tasks) const
{
    const QString project = m_team.storedState.project;
    QList<Notice> notices;
    for (const Task &task : tasks) {
        const TaskFile &taskFile = task.taskFile;
        if (task.isOpen() && taskFile.isForAdmin() && isNews(taskFile))
            notices.append({taskFile.key(),
                            taskFile.sender,
                            QString("%1 in %2 asks you. %3").arg(taskFile.sender, project, wordsOf(taskFile)),
                            {replyAction()},
                            taskFile});
        else if (task.state > Task::State::Reported && !task.report && isNews(taskFile))
            notices.append({taskFile.key() + "#blocked",
                            task.role,
                            newsOf(task.role, project, taskFile),
                            {replyAction()},
                            taskFile});
        else if (task.state == Task::State::Stuck && task.entry.state > Entry::State::Sending)
            notices.append({taskFile.key() + "#stuck",
                            task.role,
                            QString("%1 in %2 has not reported after three reminders. %3")
                                .arg(task.role, project, gistOf(taskFile)),
                            {{"Remind again", Action::Type::Other, "remind"}, replyAction()},
                            taskFile});
    }
    return notices;
}

/// Those that hold up the team first, since only so many are posted.
QList<TeamNotices::Notice> TeamNotices::aboutReports(const RoleAssignments &assignments,
                                                     const QList<Task> &tasks) const
{
    const QString project = m_team.storedState.project;
    QSet<QString> latestPaths;
    QSet<QString> answered;
    for (const Task &task : tasks) {
        if (task.report) {
            latestPaths.insert(task.report->path);
            answered.insert(task.report->id + task.report->sender);
        }
    }
    QList<Notice> urgent;
    QList<Notice> routine;
    for (const TaskFile &taskFile : m_team.taskFiles.all) {
        if (!taskFile.isReport() || taskFile.sender.isEmpty() || !isNews(taskFile))
            continue;
        const Entry entry = m_team.storedState.entries.value(taskFile.key());
        const bool isLatest = latestPaths.contains(taskFile.path);
        const bool isOvertaken = !isLatest && answered.contains(taskFile.id + taskFile.sender);
        const bool holdsUp = taskFile.progress != Progress::Done && !isOvertaken;
        if (holdsUp || taskFile.isForAdmin()) {
            QList<Action> actions{replyAction()};
            if (holdsUp && isLatest)
                actions.append({"Close the task", Action::Type::Other, "close"});
            (holdsUp ? urgent : routine)
                .append({taskFile.noticeKey(), taskFile.sender, newsOf(taskFile.sender, project, taskFile),
                         actions, taskFile});
        } else if (taskFile.kind == TaskFile::Kind::Report && entry.state == Entry::State::Unconfirmed &&
                   m_team.isQuietForLong(entry, assignments.find(taskFile.recipient).role)) {
            urgent.append({taskFile.key(),
                           taskFile.recipient,
                           QString("%1 in %2 may not have heard of a report: its nudge was not confirmed. %3")
                               .arg(taskFile.recipient, project, gistOf(taskFile)),
                           {{"Nudge again", Action::Type::Other, "remind"}},
                           taskFile});
        }
    }
    return urgent + routine;
}

bool TeamNotices::isNews(const TaskFile &taskFile) const
{
    // One that is being rewritten waits; one that has only been moved keeps its card.
    return isUnread(taskFile, m_team.storedState) &&
           (taskFile.isSettled() || std::ranges::count(m_posted, taskFile.noticeKey(), &Notice::key) > 0);
}

QList<TeamNotices::Notice> TeamNotices::aboutQueue(const RoleAssignments &assignments,
                                                   const QList<TaskFile> &due) const
{
    if (!due.isEmpty() && m_team.hasReachedCap())
        return {
            {"queue:cap",
             {},
             QString("The team in %1 has had %2 nudges within an hour, so the next ones wait. Its agents may "
                     "be passing work back and forth.")
                 .arg(m_team.storedState.project,
                      QString::number(m_team.context.settings.patrolNudgesPerHour)),
             {{"Allow as many again", Action::Type::Other, "allow"}}}};
    QList<Notice> notices;
    for (const TaskFile &taskFile : m_team.context.hub.outbox.isRemotePaused() ? QList<TaskFile>() : due) {
        const QString role = assignments.find(taskFile.recipient).role;
        if (m_team.isQuietForLong(m_team.storedState.entries[taskFile.key()], role) &&
            std::ranges::count(notices, role, &Notice::role) == 0)
            notices.append(
                {"queue:role:" + role, role,
                 QString("%1 in %2 cannot be woken for %3. %4")
                     .arg(role, m_team.storedState.project, taskFile.id, m_team.waits.value(role).reason)});
    }
    return notices;
}

void TeamNotices::publish(const QList<Notice> &notices)
{
    if (std::ranges::equal(notices, m_posted, {}, &Notice::key, &Notice::key))
        return;
    QHash<QString, QList<Request>> byChat;
    for (const Notice &notice : std::exchange(m_posted, notices))
        byChat[notice.chatId] = {};
    for (const Notice &notice : notices)
        byChat[notice.chatId].append(
            {.chatId = notice.chatId,
             .key = m_team.storedState.folder + u'\n' + notice.key,
             .kind = Request::Kind::Decision,
             .description = notice.text,
             .actions = notice.actions + QList<Action>{{"Dismiss", Action::Type::Reject}}});
    for (auto chat = byChat.cbegin(); chat != byChat.cend(); ++chat)
        m_team.context.hub.inbox.post(this, chat.key(), chat.value());
}

void TeamNotices::answer(const Request &request, const Action &action, const QString &typed,
                         ActionCallback acted)
{
    // The inbox has just found it.
    const Notice notice = *std::ranges::find(m_posted, request.key.section(u'\n', -1), &Notice::key);
    if (!action.takesText()) {
        settle(notice, action.role, acted);
        return;
    }
    reply(notice.taskFile, typed, [this, notice, role = action.role, acted](const Result<QString> &written) {
        if (written)
            settle(notice, role, acted);
        else
            acted(written.error());
    });
}

void TeamNotices::settle(const Notice &notice, const QString &role, const ActionCallback &acted)
{
    StoredTeamState &storedState = m_team.storedState;
    if (role == "allow")
        storedState.nudgedAt.clear();
    else if (role == "remind")
        storedState.entries[notice.taskFile.key()] = {
            .since = m_team.now(), .reminders = notice.taskFile.kind == TaskFile::Kind::Task ? 1 : 0};
    else
        storedState.dismissed.append(notice.key);
    if (role == "close")
        storedState.closed.append(notice.taskFile.key());
    QList<Notice> others = m_posted;
    others.removeIf([&notice](const Notice &other) { return other.key == notice.key; });
    publish(others);
    const Result<> saved = m_team.save();
    acted(saved ? Result<EffectCheck>([] { return true; }) : saved.error());
}

/// A task for the user gets its report. Anything else gets a new task, for the agent that it is about.
void TeamNotices::reply(const TaskFile &taskFile, const QString &text, const Done &done)
{
    const bool isTask = !taskFile.isReport();
    if (isTask && taskFile.isForAdmin())
        writeReport(m_team, taskFile, text, this, done);
    else
        writeTask(m_team,
                  {.recipient = isTask ? taskFile.recipient : taskFile.sender,
                   .text = text,
                   .about = taskFile.path},
                  this, done);
}

} // namespace cr::patrol
