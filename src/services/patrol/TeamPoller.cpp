#include "services/patrol/TeamPoller.h"

#include "base/InThread.h"
#include "base/Logging.h"
#include "libs/text/Invisibles.h"
#include "services/patrol/TeamFiles.h"

#include <algorithm>

using namespace std::chrono_literals;

namespace cr::patrol {
namespace {

/// The folder is polled: a watcher hears nothing from WSL, and a file has to be seen twice anyway.
constexpr std::chrono::milliseconds betweenRounds = 400ms;
constexpr qsizetype mostEntries = 6'000;

} // namespace

Rounds::Rounds(const Context &context, Ledger ledger) : team{context, std::move(ledger)}
{
    m_nextRound.setSingleShot(true);
    connect(&m_nextRound, &QTimer::timeout, this, &Rounds::beginRound);
    connect(&context.hub.roster, &Roster::merged, this,
            [this](const QString &provisionalId, const QString &chatId) {
                for (Binding &binding : team.ledger.bindings) {
                    if (binding.chatId == provisionalId)
                        binding = {chatId};
                }
            });
    if (team.ledger.isOn)
        start();
}

Result<> Rounds::setOn(bool isOn)
{
    const Ledger before = team.ledger;
    team.ledger.isOn = isOn;
    if (isOn)
        passOverReports();
    if (auto saved = team.save(); !saved) {
        team.ledger = before;
        return saved;
    }
    team.note("patrol", isOn ? QString("Switched on.") : QString("Switched off."));
    if (isOn)
        start();
    else
        m_notices.withdrawAll();
    return {};
}

void Rounds::passOverReports()
{
    reread();
    for (const Task &task : tasksOf(team, Cast(team))) {
        // A task that is blocked still needs the user.
        if (task.report && task.state == Task::State::Blocked &&
            !team.ledger.entries.contains(task.report->key()))
            team.ledger.entries.insert(task.report->key(), {Entry::State::Delivered, team.now()});
    }
    for (const Paper &paper : std::as_const(team.papers.all)) {
        if (paper.kind == Paper::Kind::Report && !team.ledger.entries.contains(paper.key()))
            team.ledger.entries.insert(paper.key(), {Entry::State::Passed, team.now()});
    }
}

void Rounds::reread()
{
    ++m_readings;
    const Papers before = team.papers;
    team.papers = readPapers(team.ledger.folder, team.context.settings.patrolRoot, before);
}

void Rounds::start()
{
    team.watchedSince = team.now();
    team.waits.clear();
    m_nextRound.start(0);
}

void Rounds::beginRound()
{
    if (!team.ledger.isOn)
        return;
    runInThread(
        this,
        [folder = team.ledger.folder, root = team.context.settings.patrolRoot, before = team.papers] {
            return readPapers(folder, root, before);
        },
        [this, reading = ++m_readings](const Papers &papers) {
            if (reading == m_readings && team.ledger.isOn) {
                team.papers = papers;
                endRound();
            }
            m_nextRound.start(betweenRounds);
        });
}

void Rounds::endRound()
{
    const Cast cast(team);
    const bool hasNews = admitNewPapers();
    const bool hasNewTitles = followChats(cast);
    QList<Task> tasks = tasksOf(team, cast);
    const bool hasReminders = queueReminders(tasks);
    if (hasReminders)
        tasks = tasksOf(team, cast);
    if (hasNews || hasNewTitles || hasReminders)
        warnIfFailed(team.save());
    const QList<Paper> due = papersToDeliver(team, tasks);
    m_courier.deliver(cast, due);
    // So that a notice can be shown with its chat.
    if (!team.isLookingForCursor())
        m_notices.update(cast, tasks, due);
    emit roundEnded();
}

bool Rounds::admitNewPapers()
{
    bool hasNews = false;
    for (const Paper &paper : std::as_const(team.papers.all)) {
        if (paper.kind > Paper::Kind::Report || !paper.isSettled() ||
            team.ledger.entries.contains(paper.key()))
            continue;
        team.ledger.entries.insert(paper.key(), {Entry::State::Queued, team.now()});
        ++team.ledger.counters[counter::files];
        team.note("file", withInvisiblesShown(paper.path));
        hasNews = true;
    }
    if (hasNews) {
        noteTaskIds(team.ledger, team.papers, team.now().toLocalTime().date());
        forgetThoseGone();
    }
    return hasNews;
}

/// Notes each agent's signs of life, and the titles of the chats that we opened.
bool Rounds::followChats(const Cast &cast)
{
    bool hasNewTitles = false;
    for (const Member &member : cast.members()) {
        const Chat *chat = team.context.hub.roster.chat(member.chatId);
        if (!chat)
            continue;
        // One that waits for the user is in the inbox already.
        const bool isOccupied = isWorking(chat->status) || chat->status == AgentStatus::WaitingApproval;
        if (std::exchange(m_lastLines[member.role], chat->lastLine) != chat->lastLine || isOccupied)
            team.activeAt.insert(member.role, team.now());
        const auto binding = team.ledger.bindings.find(member.role);
        if (binding != team.ledger.bindings.end() && binding->chatId == chat->id &&
            binding->title != chat->title) {
            binding->title = chat->title;
            hasNewTitles = true;
        }
    }
    return hasNewTitles;
}

bool Rounds::queueReminders(const QList<Task> &tasks)
{
    bool hasQueued = false;
    for (const Task &task : tasks) {
        if (task.state != Task::State::Delivered || task.entry.state <= Entry::State::Sending ||
            task.awaitsOthers || !team.isQuietForLong(task.entry, task.role))
            continue;
        team.ledger.entries[task.paper.key()] = {.since = team.now(), .reminders = task.entry.reminders + 1};
        ++team.ledger.counters[counter::reminders];
        team.note("reminder",
                  QString("%1, for the %2 time: %3")
                      .arg(task.role, QStringList{"first", "second", "third"}.value(task.entry.reminders),
                           task.paper.id));
        hasQueued = true;
    }
    return hasQueued;
}

/// An entry outlasts its file, which a change of branch may take away and bring back.
void Rounds::forgetThoseGone()
{
    Ledger &ledger = team.ledger;
    if (ledger.entries.size() <= mostEntries)
        return;
    QSet<QString> present;
    for (const Paper &paper : std::as_const(team.papers.all))
        present.insert(paper.key());
    ledger.entries.removeIf(
        [&present](QMap<QString, Entry>::iterator entry) { return !present.contains(entry.key()); });
    ledger.dismissed.removeIf([&present](const QString &key) {
        return !present.contains(key) && !present.contains(key.section(u'#', 0, 0));
    });
}

} // namespace cr::patrol
