#include "services/patrol/NudgeSender.h"

#include "base/Logging.h"
#include "model/RoleTitle.h"

#include <QPointer>

#include <algorithm>

using namespace std::chrono_literals;

namespace cr::patrol {
namespace {

constexpr qsizetype maxInANudge = 10;

bool isInDoubt(const Outcome &outcome)
{
    return outcome.code == code::unknown || outcome.code == code::notConfirmed;
}

/// Whether nothing is wrong but the moment.
bool isForLater(const Outcome &outcome)
{
    return outcome.code == code::notNow || outcome.code == code::paused;
}

/// While Cursor is out of reach, there may be no telling which chat one is for.
bool mayHavePromptWaiting(const Member &member, const Hub &hub)
{
    return std::ranges::any_of(hub.outbox.entries(), [&](const OutboxEntry &entry) {
        const Chat *chat = hub.roster.chat(entry.chatId);
        return entry.state == OutboxEntry::State::Queued &&
               (!chat || chat->id == member.chatId ||
                RoleTitle::of(chat->title).value_or(RoleTitle()).name == member.role);
    });
}

} // namespace

NudgeSender::NudgeSender(Team &team) : m_team(team)
{
    Outbox &outbox = team.context.hub.outbox;
    connect(&outbox, &Outbox::outcome, this, [this](const QString &commandId, const Outcome &outcome) {
        if (commandId.startsWith("patrol:"))
            settle(commandId, outcome);
    });
    for (const Entry &entry : team.storedState.entries.values()) {
        if (entry.state != Entry::State::Sending)
            continue;
        if (entry.commandId.isEmpty())
            settle({}, {false, code::unknown});
        else if (!outbox.repeatIfKnown(entry.commandId))
            settle(entry.commandId, {false, code::notNow});
    }
}

void NudgeSender::deliver(const RoleAssignments &assignments, const QList<TaskFile> &due)
{
    QList<Member> members;
    QHash<QString, QList<TaskFile>> taskFilesOf;
    for (const TaskFile &taskFile : due) {
        const Member member = assignments.find(taskFile.recipient);
        if (!taskFilesOf.contains(member.role))
            members.append(member);
        taskFilesOf[member.role].append(taskFile);
    }
    m_team.waits.removeIf(
        [&taskFilesOf](QHash<QString, Wait>::iterator wait) { return !taskFilesOf.contains(wait.key()); });
    for (const Member &member : std::as_const(members)) {
        // Also since what a chat shows during our short visit would end its back-off.
        if (m_team.isOccupied)
            return;
        if (const QString reason = reasonToWait(member); !reason.isEmpty()) {
            wait(member.role, reason);
            continue;
        }
        if (expectsMore(assignments, member, taskFilesOf[member.role].first()) ||
            !m_team.waits.value(member.role).retry.hasExpired())
            continue;
        m_team.isOccupied = true;
        const Nudge nudge = nudgeFor(member, taskFilesOf[member.role].mid(0, maxInANudge));
        if (member.chatId.isEmpty())
            sendByScreen(nudge, {false, code::unavailable, member.problem});
        else
            sendByOutbox(nudge);
    }
}

/// Files that are written together may be seen a round apart. That one round is waited for, and no more.
bool NudgeSender::expectsMore(const RoleAssignments &assignments, const Member &member,
                              const TaskFile &oldest) const
{
    const auto isComing = [&](const TaskFile &taskFile) {
        return taskFile.kind <= TaskFile::Kind::Report && !taskFile.isSettled() &&
               assignments.find(taskFile.recipient).role == member.role;
    };
    return std::abs(m_team.storedState.entries[oldest.key()].since.msecsTo(m_team.now())) < 250 &&
           std::ranges::any_of(m_team.taskFiles.all, isComing);
}

/// Our own words and the files' names: nothing that an agent wrote inside them.
NudgeSender::Nudge NudgeSender::nudgeFor(const Member &member, const QList<TaskFile> &taskFiles) const
{
    Nudge nudge{member};
    QStringList fresh;
    QStringList overdue;
    for (const TaskFile &taskFile : taskFiles) {
        nudge.keys.append(taskFile.key());
        (m_team.storedState.entries[taskFile.key()].reminders > 0 ? overdue : fresh)
            .append(m_team.pathOf(taskFile.path));
    }
    const QString roleFile = m_team.taskFiles.roleFileOf(member.role);
    nudge.text = "Patrol: you are " + member.role + u'.';
    if (!fresh.isEmpty())
        nudge.text += " New for you: " + fresh.join(", ") + u'.';
    if (!overdue.isEmpty())
        nudge.text +=
            " Still without a report: " + overdue.join(", ") + ". If you cannot go on, report it as blocked.";
    nudge.text += roleFile.isEmpty() ? QString(" Read and act on it.")
                                     : " Read it, and act as " + m_team.pathOf(roleFile) + " says.";
    nudge.names = (fresh + overdue).join(", ").remove(m_team.pathOf({}));
    return nudge;
}

/// What can be told without moving anything.
QString NudgeSender::reasonToWait(const Member &member) const
{
    const Chat *chat = m_team.context.hub.roster.chat(member.chatId);
    if (m_team.context.hub.outbox.isRemotePaused())
        return "Remote control is paused on the computer.";
    if (m_team.hasReachedCap())
        return "The team has had its nudges for this hour.";
    if (m_team.isLookingForCursor())
        return "Looking for Cursor.";
    if (chat && isWorking(chat->status))
        return "The agent is busy.";
    if (chat && (chat->status == AgentStatus::WaitingApproval || chat->status == AgentStatus::Failed))
        return "The agent is waiting for you.";
    return {};
}

void NudgeSender::sendByOutbox(const Nudge &nudge)
{
    const QString commandId = newCommandId();
    const QString shownBefore = m_team.window() ? m_team.window()->activeChatId : QString();
    m_team.isDegraded = false;
    if (!markAsSending(nudge, commandId)) {
        conclude(nudge, {false, code::storage,
                         "Patrol's state cannot be stored, so no nudge is sent. Free some disk space."});
        return;
    }
    const Command command{.id = commandId,
                          .chatId = nudge.member.chatId,
                          .what = SendPrompt{.text = nudge.text, .onlyIfIdle = true}};
    m_team.submit(command, this, [this, nudge, shownBefore](const Outcome &outcome) {
        const auto goOn = [this, nudge, outcome] {
            if (outcome.ok || isInDoubt(outcome) || isForLater(outcome))
                conclude(nudge, outcome);
            else
                sendByScreen(nudge, outcome);
        };
        switchBack(nudge.member.chatId, shownBefore, 3, goOn);
    });
}

void NudgeSender::switchBack(const QString &from, const QString &to, int tries,
                             const std::function<void()> &then)
{
    const Roster &roster = m_team.context.hub.roster;
    const Window *window = m_team.window();
    // Someone may have gone to yet another chat meanwhile.
    if (tries == 0 || !window || window->activeChatId != roster.resolve(from) || !roster.chat(to) ||
        roster.resolve(to) == window->activeChatId) {
        then();
        return;
    }
    // The tabs are redrawn as the agent starts. A click that is refused for that has not landed.
    m_team.submit({.chatId = to, .what = Operation{Operation::Kind::Reveal}}, this,
                  [this, from, to, tries, then](const Outcome &outcome) {
                      switchBack(from, to, outcome.code == code::stale ? tries - 1 : 0, then);
                  });
}

void NudgeSender::sendByScreen(const Nudge &nudge, const Outcome &firstFailure)
{
    if (!mayUseScreenFor(nudge.member, m_team)) {
        conclude(nudge, firstFailure);
        return;
    }
    if (mayHavePromptWaiting(nudge.member, m_team.context.hub)) {
        conclude(nudge, {false, code::notNow, "A prompt of yours goes first."});
        return;
    }
    m_team.isDegraded = true;
    const auto begin = [self = QPointer(this), nudge] {
        return self && self->m_team.storedState.isOn && self->reasonToWait(nudge.member).isEmpty() &&
               self->markAsSending(nudge, {});
    };
    const auto done = [self = QPointer(this), nudge, firstFailure](const ScreenReport &report) {
        if (!self)
            return;
        Outcome outcome = report.outcome;
        if (!report.roles.isEmpty())
            self->m_team.lastScreenReport = report;
        for (const SeenRole &seen : report.roles) {
            if (seen.isBusy)
                self->m_team.activeAt.insert(RoleAssignments(self->m_team).find(seen.title).role,
                                             self->m_team.now());
        }
        if (outcome.ok || isInDoubt(outcome))
            self->m_team.context.hub.events.record({"prompt",
                                                    "Patrol, by OCR",
                                                    nudge.member.chatId,
                                                    {},
                                                    outcome.ok ? QString("ok") : outcome.code});
        else
            outcome.message = firstFailure.message + " By OCR: " + outcome.message;
        // It can be in doubt before it has begun.
        if (isInDoubt(outcome))
            self->markAsSending(nudge, {});
        self->settle({}, outcome);
        self->conclude(nudge, outcome);
    };
    m_team.context.screen.carryOut({m_team.storedState.project, nudge.member.role, nudge.text, begin}, done);
}

/// On disk before it can be sent, so that no crash can lead to a second nudge.
bool NudgeSender::markAsSending(const Nudge &nudge, const QString &commandId)
{
    const QMap<QString, Entry> before = m_team.storedState.entries;
    for (const QString &key : nudge.keys) {
        m_team.storedState.entries[key].state = Entry::State::Sending;
        m_team.storedState.entries[key].commandId = commandId;
    }
    const Result<> saved = m_team.save();
    if (!saved)
        m_team.storedState.entries = before;
    return static_cast<bool>(saved);
}

/// Also for a nudge of an earlier run, and for one that shows up late.
void NudgeSender::settle(const QString &commandId, const Outcome &outcome)
{
    using enum Entry::State;
    StoredTeamState &storedState = m_team.storedState;
    const bool mayHaveGone = outcome.ok || isInDoubt(outcome);
    bool wasSending = false;
    bool hasChanged = false;
    for (Entry &entry : storedState.entries) {
        const bool isLate = entry.state == Unconfirmed && outcome.ok && !commandId.isEmpty();
        if (entry.commandId != commandId || (entry.state != Sending && !isLate))
            continue;
        wasSending = wasSending || !isLate;
        hasChanged = true;
        entry.state = outcome.ok ? Delivered : mayHaveGone ? Unconfirmed : Queued;
        if (mayHaveGone)
            entry.since = m_team.now();
    }
    if (wasSending && mayHaveGone) {
        storedState.nudgedAt = m_team.nudgesThisHour() << m_team.now();
        ++storedState.counters[counter::nudges];
    }
    if (hasChanged)
        warnIfFailed(m_team.save());
}

void NudgeSender::conclude(const Nudge &nudge, const Outcome &outcome)
{
    const QString &role = nudge.member.role;
    const QString route = m_team.isDegraded ? QString(", by OCR") : QString();
    m_team.isOccupied = false;
    if (outcome.ok || isInDoubt(outcome)) {
        m_team.waits.remove(role);
        m_team.note(outcome.ok ? QString("nudged") : QString("unconfirmed"),
                    role + route + ": " + nudge.names);
        return;
    }
    // Each try may pull the window to that chat and back.
    Wait &wait = m_team.waits[role];
    wait.retry = QDeadlineTimer(std::min<std::chrono::seconds>(1s * (1 << std::min(wait.tries++, 6)), 60s));
    wait.isFailure = !isForLater(outcome);
    if (std::exchange(wait.reason, outcome.message) == outcome.message)
        return;
    m_team.storedState.counters[counter::failures] += wait.isFailure ? 1 : 0;
    m_team.note(wait.isFailure ? QString("failed") : QString("waiting"), role + ": " + outcome.message);
}

void NudgeSender::wait(const QString &role, const QString &reason)
{
    if (std::exchange(m_team.waits[role], {reason}).reason != reason)
        m_team.note("waiting", role + ": " + reason);
}

} // namespace cr::patrol
