#include "services/patrol/Patrol.h"

#include "services/patrol/Preflight.h"
#include "services/patrol/TeamOverview.h"

#include <QFileInfo>

#include <algorithm>

namespace cr {

using namespace patrol;

Patrol::Patrol(Context context) : m_context(std::move(context))
{
    for (const Ledger &ledger : Ledger::loadAll(m_context.database))
        add(ledger);
}

QJsonArray Patrol::teams() const
{
    QJsonArray listed;
    QSet<QString> folders;
    for (const auto &[folder, rounds] : m_rounds) {
        if (!rounds->team.ledger.isOn)
            continue;
        listed.append(overviewOf(rounds->team));
        folders.insert(folder);
    }
    for (const Site &site : sitesIn(m_context.hub.roster)) {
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
    for (const auto &[folder, rounds] : m_rounds) {
        const Team &team = rounds->team;
        // A project that is closed for now is no fault of the set-up.
        if (!team.ledger.isOn || !team.isInReach())
            continue;
        for (const Check &check : preflight(team, Cast(team))) {
            if (check.state == Check::State::Unavailable && check.name != "ocr")
                return {"patrol", Check::State::Degraded,
                        tr("Patrol cannot work in %1.").arg(team.ledger.project),
                        QString(check.reason + u' ' + check.fix).trimmed()};
        }
    }
    return {"patrol"};
}

Result<> Patrol::setOn(const Order &order, bool isOn)
{
    const auto rounds = find(order, false);
    if (!rounds)
        return rounds.error();
    const Ledger &ledger = (*rounds)->team.ledger;
    if (ledger.isOn == isOn)
        return {};
    auto switched = (*rounds)->setOn(isOn);
    if (switched)
        m_context.hub.events.record(
            {"patrol",
             order.actor,
             {},
             (isOn ? tr("Patrol is on in %1.") : tr("Patrol is off in %1.")).arg(ledger.project),
             "ok"});
    noteChange();
    return switched;
}

void Patrol::createTeam(const Order &order, const QString &presetId, const Done &done)
{
    const auto rounds = find(order, false);
    Result<> ready = rounds ? writePreset(**rounds, presetId) : rounds.error();
    if (ready)
        ready = setOn(order, true);
    if (ready)
        (*rounds)->tour.openChats(done);
    else
        done(ready.error());
}

void Patrol::testSwitches(const Order &order, const Done &done)
{
    if (const auto rounds = find(order, true))
        (*rounds)->tour.testSwitches(done);
    else
        done(rounds.error());
}

Result<QString> Patrol::writeTask(const Order &order, NewTask task)
{
    const auto rounds = find(order, true);
    if (!rounds)
        return rounds.error();
    Team &team = (*rounds)->team;
    const Cast cast(team);
    if (task.recipient.isEmpty())
        task.recipient = leaderOf(team, cast);
    if (!cast.knows(task.recipient))
        return Error{code::badRequest,
                     "The team has no such role. Choose one of its roles, or title a chat like 01-PM."};
    task.recipient = cast.find(task.recipient).role;
    auto path = patrol::writeTask(team, task);
    if (path)
        m_context.hub.events.record({"patrol", order.actor, {}, tr("Wrote %1.").arg(*path), "ok"});
    (*rounds)->reread();
    noteChange();
    return path;
}

Result<Patrol::File> Patrol::readFile(const QString &teamId, const QString &path) const
{
    constexpr qint64 longestShown = 200'000;
    const auto rounds = m_rounds.find(teamId);
    const auto root = rootIn(teamId, m_context.settings.patrolRoot);
    const QFileInfo file(root ? *root + u'/' + path : QString());
    if (rounds == m_rounds.end() ||
        std::ranges::count(rounds->second->team.papers.all, path, &Paper::path) == 0 || !file.isFile() ||
        file.canonicalFilePath() != file.filePath())
        return Error{code::badRequest,
                     "The team has no such file. It may have been moved; look at the list again."};
    const auto [fields, body] = splitFrontMatter(textOfPaper(file.filePath(), longestShown));
    QStringList facts;
    for (auto field = fields.begin(); field != fields.end(); ++field)
        facts.append(field.key() + ": " + field.value());
    if (file.size() > longestShown)
        facts.append(tr("only its first 200 KB are shown"));
    return File{facts.join(" · "), body};
}

Result<Rounds *> Patrol::find(const Order &order, bool mustBeOn)
{
    if (m_context.hub.outbox.isRemotePaused() && !order.actorId.isEmpty())
        return remoteIsPaused();
    const QList<Site> sites = sitesIn(m_context.hub.roster);
    const auto site = std::ranges::find_if(sites, [&order](const Site &one) {
        if (!order.teamId.isEmpty())
            return one.folder == order.teamId;
        return one.windowId == order.windowId && (!one.windowId.isEmpty() || one.chatId == order.chatId);
    });
    const QString folder = site == sites.end() ? order.teamId : site->folder;
    if (site == sites.end() && !m_rounds.contains(folder))
        return Error{code::unknownWindow, "That window is not open in Cursor. Choose one from the list."};
    if (folder.isEmpty())
        return Error{code::unsupported,
                     "Patrol needs an editor window with one folder on this computer or in WSL."};
    Rounds &rounds = m_rounds.contains(folder) ? *m_rounds[folder] : add({folder, site->project});
    if (mustBeOn && !rounds.team.ledger.isOn)
        return Error{code::unavailable, "Patrol is off in that project. Switch it on first."};
    return &rounds;
}

Rounds &Patrol::add(Ledger ledger)
{
    std::unique_ptr<Rounds> &rounds = m_rounds[ledger.folder];
    rounds = std::make_unique<Rounds>(m_context, std::move(ledger));
    connect(rounds.get(), &Rounds::roundEnded, this, &Patrol::noteChange);
    return *rounds;
}

Result<> Patrol::writePreset(Rounds &rounds, const QString &presetId)
{
    rounds.reread();
    const std::optional<TeamFile> existing = rounds.team.papers.teamFile;
    const auto preset = std::ranges::find(teamPresets(), presetId, &TeamPreset::id);
    if (presetId.isEmpty() && existing)
        return {};
    if (preset == teamPresets().end())
        return Error{code::badRequest, "The preset must be dev-team, media-team, mvp-team or qa-team."};
    if (existing && !std::ranges::equal(existing->roles, preset->roles, {}, &TeamFile::Role::code,
                                        &TeamPreset::Role::code))
        return Error{code::badRequest, "This project has another team, in its codeflow.json, so nothing was "
                                       "changed. Switch patrol on for that, or remove the file."};
    auto written = writeTeam(rounds.team, *preset);
    rounds.reread();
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
