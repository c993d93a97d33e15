#include "services/patrol/TeamPoller.h"

#include "base/InThread.h"
#include "base/Logging.h"
#include "libs/text/Invisibles.h"
#include "services/patrol/Archive.h"
#include "services/patrol/TeamFiles.h"

using namespace std::chrono_literals;

namespace cr::patrol {
namespace {

/// The folder is polled: a watcher hears nothing from WSL, and a file has to be seen twice anyway.
constexpr std::chrono::milliseconds betweenRounds = 400ms;
constexpr qsizetype maxEntries = 6'000;

bool isArchivedNews(const TaskFile &taskFile)
{
    return taskFile.kind == TaskFile::Kind::Archived && concernsUser(taskFile);
}

} // namespace

TeamPoller::TeamPoller(const Context &context, StoredTeamState storedState)
    : team{context, std::move(storedState)}
{
    m_nextRound.setSingleShot(true);
    connect(&m_nextRound, &QTimer::timeout, this, &TeamPoller::beginRound);
    connect(&context.hub.roster, &Roster::merged, this,
            [this](const QString &provisionalId, const QString &chatId) {
                for (Binding &binding : team.storedState.bindings) {
                    if (binding.chatId == provisionalId)
                        binding = {chatId};
                }
            });
    if (team.storedState.isOn)
        start();
}

Result<> TeamPoller::setOn(bool isOn)
{
    const StoredTeamState before = team.storedState;
    team.storedState.isOn = isOn;
    if (isOn) {
        upgradeStoredState();
        passOverReports();
    }
    if (auto saved = team.save(); !saved) {
        team.storedState = before;
        return saved;
    }
    team.note("patrol", isOn ? QString("Switched on.") : QString("Switched off."));
    if (isOn)
        start();
    else
        m_notices.withdrawAll();
    return {};
}

void TeamPoller::passOverReports()
{
    for (const Task &task : tasksOf(team, RoleAssignments(team))) {
        // A task that is said not to be done still needs the user.
        if (task.report && task.report->kind == TaskFile::Kind::Report &&
            task.report->progress > Progress::Done && !team.storedState.entries.contains(task.report->key()))
            team.storedState.entries.insert(task.report->key(), {Entry::State::Delivered, team.now()});
    }
    for (const TaskFile &taskFile : std::as_const(team.taskFiles.all)) {
        if ((taskFile.kind == TaskFile::Kind::Report || isArchivedNews(taskFile)) &&
            !team.storedState.entries.contains(taskFile.key()))
            team.storedState.entries.insert(taskFile.key(), {Entry::State::Passed, team.now()});
    }
}

/// So that what was delivered, dismissed or archived under its former key is not news again.
/// Says whether there was any such thing.
bool TeamPoller::upgradeStoredState()
{
    StoredTeamState &storedState = team.storedState;
    if (!storedState.needsUpgrade || !team.taskFiles.problem.isEmpty())
        return false;
    const StoredTeamState before = storedState;
    for (const TaskFile &taskFile : std::as_const(team.taskFiles.all)) {
        const QString key = taskFile.key();
        if (taskFile.kind == TaskFile::Kind::Report) {
            const QString formerKey = storedState.entries.contains(key) ? key : taskFile.path.toLower();
            if (formerKey != key && storedState.entries.contains(formerKey))
                storedState.entries.insert(key, storedState.entries.take(formerKey));
            const bool wasTakenAsDone =
                taskFile.progress == Progress::Unclear && storedState.entries.contains(key);
            if (storedState.dismissed.contains(formerKey) || (wasTakenAsDone && !taskFile.isForAdmin()))
                storedState.dismissed.append(taskFile.noticeKey());
        } else if (isArchivedNews(taskFile)) {
            storedState.entries.insert(key, {Entry::State::Passed, team.now()});
        }
    }
    storedState.needsUpgrade = false;
    return storedState.entries.keys() != before.entries.keys() || storedState.dismissed != before.dismissed;
}

void TeamPoller::reread(const std::function<void()> &then)
{
    runInThread(this,
                std::bind_front(readTaskFiles, team.storedState.folder, team.context.settings.patrolRoot,
                                team.taskFiles),
                [this, then, reading = ++m_readingsBegun](const TaskFiles &taskFiles) {
                    if (reading > m_newestReading) {
                        m_newestReading = reading;
                        team.taskFiles = taskFiles;
                        placeArchivedFiles(team.taskFiles, team.storedState);
                    }
                    then();
                });
}

void TeamPoller::start()
{
    team.watchedSince = team.now();
    team.waits.clear();
    m_nextRound.start(0);
}

void TeamPoller::beginRound()
{
    if (!team.storedState.isOn)
        return;
    reread([this] {
        if (team.storedState.isOn)
            endRound();
        m_nextRound.start(betweenRounds);
    });
}

void TeamPoller::endRound()
{
    const RoleAssignments assignments(team);
    const bool wasUpgraded = upgradeStoredState();
    const bool hasNews = admitNewFiles();
    const bool hasNewTitles = followChats(assignments);
    QList<Task> tasks = tasksOf(team, assignments);
    const bool hasReminders = queueReminders(tasks);
    if (hasReminders)
        tasks = tasksOf(team, assignments);
    if (wasUpgraded || hasNews || hasNewTitles || hasReminders)
        warnIfFailed(team.save());
    const QList<TaskFile> due = filesToDeliver(team, tasks);
    m_nudgeSender.deliver(assignments, due);
    // So that a notice can be shown with its chat.
    if (!team.isLookingForCursor())
        m_notices.update(assignments, tasks, due);
    emit roundEnded();
}

bool TeamPoller::admitNewFiles()
{
    bool hasNews = false;
    for (const TaskFile &taskFile : std::as_const(team.taskFiles.all)) {
        if ((taskFile.kind > TaskFile::Kind::Report && !isArchivedNews(taskFile)) || !taskFile.isSettled() ||
            team.storedState.entries.contains(taskFile.key()))
            continue;
        team.storedState.entries.insert(taskFile.key(), {Entry::State::Queued, team.now()});
        ++team.storedState.counters[counter::files];
        team.note("file", withInvisiblesShown(taskFile.path));
        hasNews = true;
    }
    if (hasNews) {
        noteTaskIds(team.storedState, team.taskFiles, team.now().toLocalTime().date());
        forgetThoseGone();
    }
    return hasNews;
}

/// Notes each agent's signs of life, and the titles of the chats that we opened.
bool TeamPoller::followChats(const RoleAssignments &assignments)
{
    bool hasNewTitles = false;
    for (const Member &member : assignments.members()) {
        const Chat *chat = team.context.hub.roster.chat(member.chatId);
        if (!chat)
            continue;
        // One that waits for the user is in the inbox already.
        const bool isOccupied = isWorking(chat->status) || chat->status == AgentStatus::WaitingApproval;
        if (std::exchange(m_lastLines[member.role], chat->lastLine) != chat->lastLine || isOccupied)
            team.activeAt.insert(member.role, team.now());
        const auto binding = team.storedState.bindings.find(member.role);
        if (binding != team.storedState.bindings.end() && binding->chatId == chat->id &&
            binding->title != chat->title) {
            binding->title = chat->title;
            hasNewTitles = true;
        }
    }
    return hasNewTitles;
}

bool TeamPoller::queueReminders(const QList<Task> &tasks)
{
    bool hasQueued = false;
    for (const Task &task : tasks) {
        if (task.state != Task::State::Delivered || task.entry.state <= Entry::State::Sending ||
            task.awaitsOthers || !team.isQuietForLong(task.entry, task.role))
            continue;
        team.storedState.entries[task.taskFile.key()] = {.since = team.now(),
                                                         .reminders = task.entry.reminders + 1};
        ++team.storedState.counters[counter::reminders];
        team.note("reminder",
                  QString("%1, for the %2 time: %3")
                      .arg(task.role, QStringList{"first", "second", "third"}.value(task.entry.reminders),
                           task.taskFile.id));
        hasQueued = true;
    }
    return hasQueued;
}

/// An entry outlasts its file, which a change of branch may take away and bring back.
void TeamPoller::forgetThoseGone()
{
    StoredTeamState &storedState = team.storedState;
    if (storedState.entries.size() <= maxEntries)
        return;
    QSet<QString> present;
    for (const TaskFile &taskFile : std::as_const(team.taskFiles.all))
        present << taskFile.key() << taskFile.noticeKey();
    storedState.entries.removeIf(
        [&present](QMap<QString, Entry>::iterator entry) { return !present.contains(entry.key()); });
    storedState.closed.removeIf([&present](const QString &key) { return !present.contains(key); });
    storedState.dismissed.removeIf([&present](const QString &key) {
        return !present.contains(key) && !present.contains(key.section(u'#', 0, 0));
    });
}

} // namespace cr::patrol
