#include "services/patrol/TeamNotices.h"

#include "libs/text/Invisibles.h"
#include "services/patrol/TeamFiles.h"

#include <algorithm>

namespace cr::patrol {
namespace {

constexpr qsizetype mostPosted = 10;

Action replyAction()
{
    return {"Write an answer", Action::Type::Other, "reply"};
}

QString gistOf(const Paper &paper)
{
    return paper.title.isEmpty() ? paper.id : paper.id + ": " + withInvisiblesShown(paper.title);
}

} // namespace

void Notices::update(const Cast &cast, const QList<Task> &tasks, const QList<Paper> &due)
{
    QList<Notice> notices = aboutQueue(cast, due) + aboutTasks(tasks) + aboutReports(cast);
    QStringList &dismissed = m_team.ledger.dismissed;
    if (m_team.papers.problem.isEmpty())
        dismissed.removeIf([&notices](const QString &key) {
            // Only what is about the moment can come up anew.
            return key.startsWith("queue:") && std::ranges::count(notices, key, &Notice::key) == 0;
        });
    notices.removeIf([&dismissed](const Notice &notice) { return dismissed.contains(notice.key); });
    notices.resize(std::min(notices.size(), mostPosted));
    for (Notice &notice : notices) {
        // A change would make a new card of it, and a new alert.
        if (const auto posted = std::ranges::find(m_posted, notice.key, &Notice::key);
            posted != m_posted.end())
            notice = *posted;
        else
            notice.chatId = cast.find(notice.role).chatId;
    }
    publish(notices);
}

QList<Notices::Notice> Notices::aboutTasks(const QList<Task> &tasks) const
{
    const QString project = m_team.ledger.project;
    QList<Notice> notices;
    for (const Task &task : tasks) {
        const Paper &paper = task.paper;
        if (task.isOpen() && paper.isForAdmin() && isNews(paper))
            notices.append({paper.key(),
                            paper.sender,
                            QString("%1 in %2 asks you. %3").arg(paper.sender, project, gistOf(paper)),
                            {replyAction()},
                            paper});
        else if (task.state == Task::State::Blocked && !task.report && isNews(paper))
            notices.append({paper.key() + "#blocked",
                            task.role,
                            QString("%1 in %2 is blocked. %3").arg(task.role, project, gistOf(paper)),
                            {replyAction()},
                            paper});
        else if (task.state == Task::State::Stuck && task.entry.state > Entry::State::Sending)
            notices.append({paper.key() + "#stuck",
                            task.role,
                            QString("%1 in %2 has not reported after three reminders. %3")
                                .arg(task.role, project, gistOf(paper)),
                            {{"Remind again", Action::Type::Other, "remind"}, replyAction()},
                            paper});
    }
    return notices;
}

/// Those that hold up the team first, since only so many are posted.
QList<Notices::Notice> Notices::aboutReports(const Cast &cast) const
{
    const QString project = m_team.ledger.project;
    QList<Notice> urgent;
    QList<Notice> routine;
    for (const Paper &paper : m_team.papers.all) {
        if (paper.kind != Paper::Kind::Report || paper.sender.isEmpty() || !isNews(paper))
            continue;
        const Entry entry = m_team.ledger.entries.value(paper.key());
        if (paper.status == "blocked")
            urgent.append({paper.key(),
                           paper.sender,
                           QString("%1 in %2 is blocked. %3").arg(paper.sender, project, gistOf(paper)),
                           {replyAction()},
                           paper});
        else if (paper.isForAdmin())
            routine.append({paper.key(),
                            paper.sender,
                            QString("%1 in %2 reports to you. %3").arg(paper.sender, project, gistOf(paper)),
                            {replyAction()},
                            paper});
        else if (entry.state == Entry::State::Unconfirmed &&
                 m_team.isQuietForLong(entry, cast.find(paper.recipient).role))
            urgent.append({paper.key(),
                           paper.recipient,
                           QString("%1 in %2 may not have heard of a report: its nudge was not confirmed. %3")
                               .arg(paper.recipient, project, gistOf(paper)),
                           {{"Nudge again", Action::Type::Other, "remind"}},
                           paper});
    }
    return urgent + routine;
}

bool Notices::isNews(const Paper &paper) const
{
    return m_team.ledger.entries.value(paper.key(), {Entry::State::Passed}).state != Entry::State::Passed;
}

QList<Notices::Notice> Notices::aboutQueue(const Cast &cast, const QList<Paper> &due) const
{
    if (!due.isEmpty() && m_team.hasReachedCap())
        return {
            {"queue:cap",
             {},
             QString("The team in %1 has had %2 nudges within an hour, so the next ones wait. Its agents may "
                     "be passing work back and forth.")
                 .arg(m_team.ledger.project, QString::number(m_team.context.settings.patrolNudgesPerHour)),
             {{"Allow as many again", Action::Type::Other, "allow"}}}};
    QList<Notice> notices;
    for (const Paper &paper : m_team.context.hub.outbox.isRemotePaused() ? QList<Paper>() : due) {
        const QString role = cast.find(paper.recipient).role;
        if (m_team.isQuietForLong(m_team.ledger.entries[paper.key()], role) &&
            std::ranges::count(notices, role, &Notice::role) == 0)
            notices.append(
                {"queue:role:" + role, role,
                 QString("%1 in %2 cannot be woken for %3. %4")
                     .arg(role, m_team.ledger.project, paper.id, m_team.waits.value(role).reason)});
    }
    return notices;
}

void Notices::publish(const QList<Notice> &notices)
{
    if (std::ranges::equal(notices, m_posted, {}, &Notice::key, &Notice::key))
        return;
    QHash<QString, QList<Request>> byChat;
    for (const Notice &notice : std::exchange(m_posted, notices))
        byChat[notice.chatId] = {};
    for (const Notice &notice : notices)
        byChat[notice.chatId].append(
            {.chatId = notice.chatId,
             .key = m_team.ledger.folder + u'\n' + notice.key,
             .kind = Request::Kind::Decision,
             .description = notice.text,
             .actions = notice.actions + QList<Action>{{"Dismiss", Action::Type::Reject}}});
    for (auto chat = byChat.cbegin(); chat != byChat.cend(); ++chat)
        m_team.context.hub.inbox.post(this, chat.key(), chat.value());
}

void Notices::answer(const Request &request, const Action &action, const QString &typed, Acted acted)
{
    // The inbox has just found it.
    const Notice notice = *std::ranges::find(m_posted, request.key.section(u'\n', -1), &Notice::key);
    if (const Result<> replied = action.takesText() ? reply(notice.paper, typed) : Result<>(); !replied) {
        acted(replied.error());
        return;
    }
    Ledger &ledger = m_team.ledger;
    if (action.role == "allow")
        ledger.nudgedAt.clear();
    else if (action.role == "remind")
        ledger.entries[notice.paper.key()] = {.since = m_team.now(),
                                              .reminders = notice.paper.kind == Paper::Kind::Task ? 1 : 0};
    else
        ledger.dismissed.append(notice.key);
    QList<Notice> others = m_posted;
    others.removeIf([&notice](const Notice &other) { return other.key == notice.key; });
    publish(others);
    const Result<> saved = m_team.save();
    acted(saved ? Result<Effect>([] { return true; }) : saved.error());
}

/// A task for the user gets its report. Anything else gets a new task, for the agent that it is about.
Result<> Notices::reply(const Paper &paper, const QString &text)
{
    if (paper.kind == Paper::Kind::Task && paper.isForAdmin())
        return writeReport(m_team, paper, text);
    const QString role = paper.kind == Paper::Kind::Task ? paper.recipient : paper.sender;
    const auto written = writeTask(m_team, {.recipient = role, .text = text, .about = paper.path});
    return written ? Result<>() : written.error();
}

} // namespace cr::patrol
