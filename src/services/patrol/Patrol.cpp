#include "services/patrol/Patrol.h"

#include "services/patrol/Preflight.h"
#include "services/patrol/TeamOverview.h"

#include <QFileInfo>

#include <algorithm>

namespace cr {

using namespace patrol;

Patrol::Patrol(Context context) : m_context(std::move(context))
{
    for (const StoredTeamState &storedState : StoredTeamState::loadAll(m_context.database))
        add(storedState);
}

QJsonArray Patrol::teams() const
{
    QJsonArray listed;
    QSet<QString> folders;
    for (const auto &[folder, poller] : m_pollers) {
        if (!poller->team.storedState.isOn)
            continue;
        listed.append(overviewOf(poller->team));
        folders.insert(folder);
    }
    for (const OpenProject &site : openProjectsIn(m_context.hub.roster)) {
        if (!site.folder.isEmpty() && !folders.contains(site.folder))
            listed.append(overviewOf({m_context, {site.folder, site.project}}));
        folders.insert(site.folder);
    }
    return listed;
}

QJsonArray Patrol::presets()
{
    QJsonArray listed;
    for (const TeamPreset &preset : teamPresets()) {
        QJsonArray roles;
        for (const TeamPreset::Role &role : preset.roles)
            roles.append(role.code);
        listed.append(QJsonObject{{"id", preset.id}, {"name", preset.name}, {"roles", roles}});
    }
    return listed;
}

Check Patrol::check() const
{
    for (const auto &[folder, poller] : m_pollers) {
        const Team &team = poller->team;
        // A project that is closed for now is no fault of the set-up.
        if (!team.storedState.isOn || !team.isInReach())
            continue;
        for (const Check &check : preflight(team, RoleAssignments(team))) {
            if (check.state == Check::State::Unavailable && check.name != "ocr")
                return {"patrol", Check::State::Degraded,
                        tr("Patrol cannot work in %1.").arg(team.storedState.project),
                        QString(check.reason + u' ' + check.fix).trimmed()};
        }
    }
    return {"patrol"};
}

Result<> Patrol::setOn(const TeamRequest &order, bool isOn)
{
    const auto poller = find(order, false);
    if (!poller)
        return poller.error();
    const StoredTeamState &storedState = (*poller)->team.storedState;
    if (storedState.isOn == isOn)
        return {};
    auto switched = (*poller)->setOn(isOn);
    if (switched)
        m_context.hub.events.record(
            {"patrol",
             order.actor,
             {},
             (isOn ? tr("Patrol is on in %1.") : tr("Patrol is off in %1.")).arg(storedState.project),
             "ok"});
    noteChange();
    return switched;
}

void Patrol::createTeam(const TeamRequest &order, const QString &presetId, const Done &done)
{
    const auto poller = find(order, false);
    Result<> ready = poller ? writePreset(**poller, presetId) : poller.error();
    if (ready)
        ready = setOn(order, true);
    if (ready)
        (*poller)->tour.openChats(done);
    else
        done(ready.error());
}

void Patrol::testSwitches(const TeamRequest &order, const Done &done)
{
    if (const auto poller = find(order, true))
        (*poller)->tour.testSwitches(done);
    else
        done(poller.error());
}

Result<QString> Patrol::writeTask(const TeamRequest &order, NewTask task)
{
    const auto poller = find(order, true);
    if (!poller)
        return poller.error();
    Team &team = (*poller)->team;
    const RoleAssignments assignments(team);
    if (task.recipient.isEmpty())
        task.recipient = leaderOf(team, assignments);
    if (!assignments.knows(task.recipient))
        return Error{code::badRequest,
                     "The team has no such role. Choose one of its roles, or title a chat like 01-PM."};
    task.recipient = assignments.find(task.recipient).role;
    auto path = patrol::writeTask(team, task);
    if (path)
        m_context.hub.events.record({"patrol", order.actor, {}, tr("Wrote %1.").arg(*path), "ok"});
    (*poller)->reread();
    noteChange();
    return path;
}

Result<Patrol::File> Patrol::readFile(const QString &teamId, const QString &path) const
{
    constexpr qint64 maxShownLength = 200'000;
    const auto poller = m_pollers.find(teamId);
    const auto root = rootIn(teamId, m_context.settings.patrolRoot);
    const QFileInfo file(root ? *root + u'/' + path : QString());
    if (poller == m_pollers.end() ||
        std::ranges::count(poller->second->team.taskFiles.all, path, &TaskFile::path) == 0 ||
        !file.isFile() || file.canonicalFilePath() != file.filePath())
        return Error{code::badRequest,
                     "The team has no such file. It may have been moved; look at the list again."};
    const auto [fields, body] = splitFrontMatter(textOfTaskFile(file.filePath(), maxShownLength));
    QStringList facts;
    for (auto field = fields.begin(); field != fields.end(); ++field)
        facts.append(field.key() + ": " + field.value());
    if (file.size() > maxShownLength)
        facts.append(tr("only its first 200 KB are shown"));
    return File{facts.join(" · "), body};
}

Result<TeamPoller *> Patrol::find(const TeamRequest &order, bool mustBeOn)
{
    if (m_context.hub.outbox.isRemotePaused() && !order.actorId.isEmpty())
        return remoteIsPaused();
    const QList<OpenProject> sites = openProjectsIn(m_context.hub.roster);
    const auto site = std::ranges::find_if(sites, [&order](const OpenProject &one) {
        if (!order.teamId.isEmpty())
            return one.folder == order.teamId;
        return one.windowId == order.windowId && (!one.windowId.isEmpty() || one.chatId == order.chatId);
    });
    const QString folder = site == sites.end() ? order.teamId : site->folder;
    if (site == sites.end() && !m_pollers.contains(folder))
        return Error{code::unknownWindow, "That window is not open in Cursor. Choose one from the list."};
    if (folder.isEmpty())
        return Error{code::unsupported,
                     "Patrol needs an editor window with one folder on this computer or in WSL."};
    TeamPoller &poller = m_pollers.contains(folder) ? *m_pollers[folder] : add({folder, site->project});
    if (mustBeOn && !poller.team.storedState.isOn)
        return Error{code::unavailable, "Patrol is off in that project. Switch it on first."};
    return &poller;
}

TeamPoller &Patrol::add(StoredTeamState storedState)
{
    std::unique_ptr<TeamPoller> &poller = m_pollers[storedState.folder];
    poller = std::make_unique<TeamPoller>(m_context, std::move(storedState));
    connect(poller.get(), &TeamPoller::roundEnded, this, &Patrol::noteChange);
    return *poller;
}

Result<> Patrol::writePreset(TeamPoller &poller, const QString &presetId)
{
    poller.reread();
    const std::optional<TeamFile> existing = poller.team.taskFiles.teamFile;
    const auto preset = std::ranges::find(teamPresets(), presetId, &TeamPreset::id);
    if (presetId.isEmpty() && existing)
        return {};
    if (preset == teamPresets().end())
        return Error{code::badRequest, "The preset must be dev-team, media-team, mvp-team or qa-team."};
    if (existing && !std::ranges::equal(existing->roles, preset->roles, {}, &TeamFile::Role::code,
                                        &TeamPreset::Role::code))
        return Error{code::badRequest, "This project has another team, in its codeflow.json, so nothing was "
                                       "changed. Switch patrol on for that, or remove the file."};
    auto written = writeTeam(poller.team, *preset);
    poller.reread();
    return written;
}

void Patrol::noteChange()
{
    const QJsonArray now = teams();
    if (std::exchange(m_told, now) == now)
        return;
    emit changed();
}

} // namespace cr
