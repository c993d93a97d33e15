#include "services/patrol/Team.h"

#include "base/Random.h"

#include <algorithm>

namespace cr::patrol {

namespace {

bool isCursorsWithoutWindow(const Chat &chat, const Roster &roster)
{
    return chat.windowId.isEmpty() && roster.isOfDefaultSource(chat);
}

} // namespace

const Window *Team::window() const
{
    const QList<Window> &windows = context.hub.roster.windows();
    const auto found = std::ranges::find_if(windows, [this](const Window &window) {
        return projectKeyOf(window.folder) == storedState.folder &&
               (window.health.state == Health::State::Ok || window.health.state == Health::State::Unreadable);
    });
    return found == windows.end() ? nullptr : &*found;
}

QList<Chat> Team::chats() const
{
    const Roster &roster = context.hub.roster;
    const Window *own = window();
    QList<Chat> found;
    for (const Chat &chat : roster.chats()) {
        // A sidebar also lists other projects' chats.
        if (own ? chat.windowId == own->id && chat.project == own->project
                : projectKeyOf(chat.folder) == storedState.folder && isCursorsWithoutWindow(chat, roster) &&
                      !roster.isOutOfReach(chat.id))
            found.append(chat);
    }
    return found;
}

QList<QDateTime> Team::nudgesThisHour() const
{
    QList<QDateTime> times = storedState.nudgedAt;
    times.removeIf([now = now()](const QDateTime &time) { return std::abs(time.secsTo(now)) >= 3'600; });
    return times;
}

bool Team::isQuietForLong(const Entry &entry, const QString &role) const
{
    const QDateTime last = std::max({entry.since, activeAt.value(role, watchedSince), watchedSince});
    return std::chrono::seconds(last.secsTo(now())) >= context.settings.patrolStuckAfter;
}

void Team::note(const QString &stage, const QString &detail)
{
    constexpr qsizetype maxTraceLength = 120;
    if (!trace.isEmpty() && trace.first().stage == stage && trace.first().detail == detail)
        trace.removeFirst();
    trace.prepend({now(), stage, detail});
    trace.resize(std::min(trace.size(), maxTraceLength));
}

void Team::submit(Command command, QObject *owner, const std::function<void(const Outcome &)> &done) const
{
    if (command.id.isEmpty())
        command.id = newCommandId();
    command.actor = "Patrol";
    command.actorId = "patrol"; // So that the pause of remote control holds it too.
    const auto waiting = std::make_shared<QMetaObject::Connection>();
    *waiting = QObject::connect(
        &context.hub.outbox, &Outbox::outcome, owner,
        [waiting, owner, done, id = command.id](const QString &commandId, const Outcome &outcome) {
            if (commandId != id)
                return;
            // Later, so that the next step finds the lane free and the roster up to date.
            QTimer::singleShot(0, owner, [done, outcome] { done(outcome); });
            QObject::disconnect(*waiting);
        });
    context.hub.outbox.submit(std::move(command));
}

QList<OpenProject> openProjectsIn(const Roster &roster)
{
    QList<OpenProject> sites;
    for (const Window &window : roster.windows())
        sites.append({projectKeyOf(window.folder), window.project, window.id});
    for (const Chat &chat : roster.chats()) {
        if (isCursorsWithoutWindow(chat, roster))
            sites.append({projectKeyOf(chat.folder), chat.project, {}, chat.id});
    }
    return sites;
}

QString newCommandId()
{
    return "patrol:" + randomToken(12);
}

} // namespace cr::patrol
