#include "services/patrol/Patrol.h"

#include "base/InThread.h"
#include "services/patrol/Preflight.h"
#include "services/patrol/TeamOverview.h"

#include <QFileInfo>

#include <algorithm>

namespace cr {

using namespace patrol;

namespace {

/// Goes on to `next`, or ends with the error.
Done unlessFailed(const Done &done, const std::function<void()> &next)
{
    return [done, next](const Result<QString> &result) {
        if (result)
            next();
        else
            done(result);
    };
}

Error noSuchTeamFile()
{
    return {code::badRequest, "The team has no such file. It may have been moved; look at the list again."};
}

Result<Patrol::File> readTeamFileToShow(const QString &project, const QString &rootName, const QString &path)
{
    constexpr qint64 maxShownLength = 200'000;
    const auto root = rootIn(project, rootName);
    const QFileInfo file(root ? *root + u'/' + path : QString());
    if (!file.isFile() || file.canonicalFilePath() != file.filePath())
        return noSuchTeamFile();
    const auto [text, problem] = textOfTaskFile(file.filePath(), maxShownLength);
    const auto [fields, body] = splitFrontMatter(text);
    QStringList facts;
    for (auto field = fields.begin(); field != fields.end(); ++field)
        facts.append(field.key() + ": " + field.value());
    if (file.size() > maxShownLength)
        facts.append(Patrol::tr("only its first 200 KB are shown"));
    if (!problem.isEmpty())
        facts.append(problem);
    return Patrol::File{facts.join(" · "), body};
}

} // namespace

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

void Patrol::setOn(const TeamRequest &request, bool isOn, const Done &done)
{
    const auto found = find(request, false);
    if (!found) {
        done(found.error());
        return;
    }
    const auto apply = [this, &poller = **found, isOn, done, number = ++(*found)->switchRequests] {
        if (number != poller.switchRequests) {
            done(Error{code::stale, "Patrol was switched again meanwhile, and that counts."});
            return;
        }
        const Result<> switched = poller.team.storedState.isOn == isOn ? Result<>() : poller.setOn(isOn);
        noteChange();
        done(switched ? Result<QString>(poller.team.storedState.project) : switched.error());
    };
    // Switching off must not wait for a folder that does not answer.
    if (isOn)
        (*found)->reread(apply);
    else
        apply();
}

void Patrol::createTeam(const TeamRequest &request, const QString &presetId, const Done &done)
{
    const auto found = find(request, false);
    if (!found) {
        done(found.error());
        return;
    }
    TeamPoller &poller = **found;
    const Done openChats = unlessFailed(done, [&poller, done] { poller.visitor.openChats(done); });
    const Done switchOn = unlessFailed(done, [this, request, openChats] { setOn(request, true, openChats); });
    poller.reread([this, &poller, presetId, switchOn] { writePreset(poller, presetId, switchOn); });
}

void Patrol::testSwitches(const TeamRequest &request, const Done &done)
{
    if (const auto poller = find(request, true))
        (*poller)->visitor.testSwitches(done);
    else
        done(poller.error());
}

void Patrol::writeTask(const TeamRequest &request, NewTask task, const Done &done)
{
    const auto poller = find(request, true);
    if (!poller) {
        done(poller.error());
        return;
    }
    Team &team = (*poller)->team;
    const RoleAssignments assignments(team);
    if (task.recipient.isEmpty())
        task.recipient = leaderOf(team, assignments);
    if (!assignments.knows(task.recipient)) {
        done(Error{code::badRequest,
                   "The team has no such role. Choose one of its roles, or title a chat like 01-PM."});
        return;
    }
    task.recipient = assignments.find(task.recipient).role;
    patrol::writeTask(team, task, this, [this, &poller = **poller, done](const Result<QString> &path) {
        poller.reread([this, path, done] {
            noteChange();
            done(path);
        });
    });
}

void Patrol::readFile(const QString &teamId, const QString &path,
                      const std::function<void(const Result<File> &)> &done)
{
    const auto poller = m_pollers.find(teamId);
    if (poller == m_pollers.end() ||
        std::ranges::count(poller->second->team.taskFiles.all, path, &TaskFile::path) == 0)
        done(noSuchTeamFile());
    else
        runInThread(this, std::bind_front(readTeamFileToShow, teamId, m_context.settings.patrolRoot, path),
                    done);
}

Result<TeamPoller *> Patrol::find(const TeamRequest &request, bool mustBeOn)
{
    const QList<OpenProject> sites = openProjectsIn(m_context.hub.roster);
    const auto site = std::ranges::find_if(sites, [&request](const OpenProject &one) {
        if (!request.teamId.isEmpty())
            return one.folder == request.teamId;
        return one.windowId == request.windowId && (!one.windowId.isEmpty() || one.chatId == request.chatId);
    });
    const QString folder = site == sites.end() ? request.teamId : site->folder;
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

void Patrol::writePreset(TeamPoller &poller, const QString &presetId, const Done &done)
{
    const std::optional<TeamFile> existing = poller.team.taskFiles.teamFile;
    const auto preset = std::ranges::find(teamPresets(), presetId, &TeamPreset::id);
    if (presetId.isEmpty() && existing)
        done(QString());
    else if (preset == teamPresets().end())
        done(Error{code::badRequest, "The preset must be dev-team, media-team, mvp-team or qa-team."});
    else if (existing && !std::ranges::equal(existing->roles, preset->roles, {}, &TeamFile::Role::code,
                                             &TeamPreset::Role::code))
        done(Error{code::badRequest, "This project has another team, in its codeflow.json, so nothing was "
                                     "changed. Switch patrol on for that, or remove the file."});
    else
        writeTeam(poller.team, *preset, this, done);
}

void Patrol::noteChange()
{
    const QJsonArray now = teams();
    if (std::exchange(m_told, now) == now)
        return;
    emit changed();
}

} // namespace cr
