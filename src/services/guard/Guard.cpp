#include "services/guard/Guard.h"

#include "base/Logging.h"
#include "hub/AutomaticAnswer.h"
#include "hub/ClosedChat.h"
#include "hub/Hub.h"
#include "libs/policy/Rules.h"

#include <algorithm>

namespace cr {
namespace {

constexpr char approver[] = "Auto-approval";
constexpr qsizetype maxPartQuotedLength = 80;
constexpr qsizetype maxStepLoggedLength = 2'000;

/// A card that was not read whole has none.
QString runHandleOf(const Request &request)
{
    const auto run = std::ranges::find(request.actions, Action::Type::Approve, &Action::type);
    return run == request.actions.end() ? QString() : run->handle;
}

/// That of a command which writes the same files.
Risk riskOfWriting(const QString &diff, policy::Context context)
{
    const QString lead = "+++ b/";
    context.shells = {policy::Shell::Posix};
    Risk worst;
    for (const QString &line : diff.split(u'\n')) {
        if (!line.startsWith(lead))
            continue;
        const QString path = line.mid(lead.size());
        const Risk risk = riskOf(
            policy::judgeCommand(": > './" + QString(path).replace(u'\'', R"('\'')") + u'\'', context));
        if (risk.level > worst.level)
            worst = {risk.level, risk.reason, path};
    }
    return worst;
}

Error unknownProject()
{
    return {code::unavailable, Guard::tr("That project's folder is not known, or is on another computer, so "
                                         "nothing there is approved automatically.")};
}

} // namespace

Guard::Guard(Hub &hub, Database &database, const Settings &settings)
    : m_hub(hub), m_settings(settings), m_files(settings.dataDir), m_projects(database)
{
    connect(&hub.outbox, &Outbox::outcome, this, [this](const QString &commandId) {
        if (!commandId.startsWith(automaticAnswerPrefix))
            return;
        m_triedIds.removeIf([this](const QString &id) { return !m_hub.inbox.contains(id); });
        m_triedIds.insert(commandId.mid(automaticAnswerPrefix.size()));
        QTimer::singleShot(0, this, &Guard::reassess);
    });
    connect(&hub.outbox, &Outbox::pauseChanged, this, &Guard::reassess);
    connect(&hub.roster, &Roster::merged, this, [this](const QString &provisionalId, const QString &chatId) {
        if (presetOf(provisionalId) == presetOf(chatId) || presetOf(provisionalId) == presetOf({}))
            return;
        warnIfFailed(m_files.setPreset(chatId, presetOf(provisionalId)));
        reassess();
    });
    // A window's folder may be learnt after its first request.
    connect(&hub.roster, &Roster::overviewChanged, this, [this] {
        QList<Folder> folders;
        for (const Window &window : m_hub.roster.windows())
            folders.append(window.folder);
        for (const Chat &chat : m_hub.roster.chats())
            folders.append(chat.folder);
        if (std::exchange(m_folders, folders) != folders)
            QTimer::singleShot(0, this, &Guard::reassess);
    });
    connect(&m_reread, &QTimer::timeout, this, [this] {
        if (m_files.reread())
            reassess();
    });
    m_reread.start(std::chrono::seconds(2));
    reassess();
}

Guard::~Guard()
{
    const QSignalBlocker quietly(m_hub.inbox);
    m_hub.inbox.setAssessor(nullptr);
}

QString Guard::warningAbout(const QString &chatId, const QString &prompt) const
{
    const policy::Verdict verdict = policy::judgePrompt(prompt, contextFor(chatId));
    if (verdict.level < policy::Level::Ask)
        return {};
    return tr("Careful with \"%1\": %2")
        .arg(verdict.part.simplified().left(maxPartQuotedLength), verdict.reason);
}

Result<> Guard::setPreset(const QString &chatId, const QString &preset, const QString &actor)
{
    const Chat *chat = m_hub.roster.chat(chatId);
    if (!chat)
        return chatIsNotOpen();
    const QString id = chat->id;
    const Result<> allowed = m_presetRule ? m_presetRule(id, preset) : Result<>();
    return allowed ? imposePreset(id, preset, actor) : allowed;
}

Result<> Guard::imposePreset(const QString &chatId, const QString &preset, const QString &actor)
{
    return noteChange(m_files.setPreset(chatId, preset), actor, "Preset: " + preset, chatId);
}

Folder Guard::folderOf(const QString &chatId) const
{
    const Chat *chat = m_hub.roster.chat(chatId);
    return chat ? chat->folder : Folder();
}

QMap<QString, TrustedProject> Guard::projects() const
{
    QMap<QString, TrustedProject> all = m_projects.byKey();
    for (const Window &window : m_hub.roster.windows())
        all[projectKeyOf(window.folder)].name = window.project;
    for (const Chat &chat : m_hub.roster.chats())
        all[projectKeyOf(chat.folder)].name = chat.project;
    all.remove({});
    return all;
}

Result<> Guard::setAutoApproval(const QString &projectKey, bool isOn, const QString &actor)
{
    if (!projects().contains(projectKey))
        return unknownProject();
    TrustedProject project = projects().value(projectKey);
    project.isOn = isOn;
    return noteChange(
        m_projects.put(projectKey, project), actor,
        (isOn ? tr("Auto-approval on in %1") : tr("Auto-approval off in %1")).arg(project.name));
}

Result<> Guard::removeRule(const QString &projectKey, const QString &rule, const QString &actor)
{
    TrustedProject project = m_projects.byKey().value(projectKey);
    if (!project.rules.removeOne(rule))
        return Error{code::badRequest, tr("That project has no such rule.")};
    return noteChange(m_projects.put(projectKey, project), actor,
                      tr("No longer allowed in %1: %2").arg(project.name, rule));
}

void Guard::hear(const HookCall &call)
{
    const HookEvent &event = call.event;
    // The user's hooks make the chat itself show the end.
    const bool isEnd =
        event.kind == HookEvent::Kind::Stop && (event.status == "completed" || event.status == "error");
    if (isEnd && !call.isUserHook)
        emit m_hub.roster.turnEnded({event.chatId, event.project(), event.status == "error"});

    const bool isBlocked = call.risk.level == Risk::Level::Block;
    QString step = event.kind == HookEvent::Kind::BeforeShell ? event.command() : QString();
    if (event.kind == HookEvent::Kind::BeforeTool && isBlocked)
        step = event.tool + u' ' + event.arguments["file_path"].toString();
    if (step.isEmpty())
        return;
    step.truncate(maxStepLoggedLength);
    m_hub.events.record({.kind = "command",
                         .actor = tr("The agent"),
                         .chatId = event.chatId,
                         .detail = call.risk.reason.isEmpty() ? step : call.risk.reason + u'\n' + step,
                         .result = isBlocked ? QString(code::blocked) : QString("ok")});
}

Check Guard::check() const
{
    const QStringList problems = m_files.problems();
    if (problems.isEmpty())
        return {"policy"};
    return {"policy", Check::State::Degraded, tr("Part of your policy is not in force."),
            problems.join(u' ')};
}

Risk Guard::judge(const Request &request) const
{
    const policy::Context context = contextFor(request);
    const bool isReadOnly = context.preset == policy::Preset::ReadOnly;
    if (!request.diff.isEmpty())
        return isReadOnly ? Risk{Risk::Level::Block, tr("This chat's preset is readonly.")}
                          : riskOfWriting(request.diff, context);
    Risk risk = riskOf(policy::judgeCommand(request.command, context));
    // Our own agent is held to its preset even where its requests are approved unseen.
    const Chat *chat = m_hub.roster.chat(request.chatId);
    if (isReadOnly && chat && chat->can(Ability::EnforcesPreset) && risk.level == Risk::Level::Ask)
        risk.level = Risk::Level::Block;
    return risk;
}

bool Guard::isAllowedByRule(const Request &request) const
{
    const TrustedProject project = m_projects.byKey().value(projectKeyOf(folderOf(request.chatId)));
    return project.isOn && !m_hub.outbox.isRemotePaused() &&
           policy::isAllowed(request.command, project.rules, contextFor(request));
}

Assessment Guard::assess(const Request &request)
{
    Assessment assessment{judge(request)};
    const TrustedProject project = m_projects.byKey().value(projectKeyOf(folderOf(request.chatId)));
    const QString run = runHandleOf(request);
    if (!project.isOn || run.isEmpty() || !request.diff.isEmpty() ||
        assessment.risk.level == Risk::Level::Block)
        return assessment;

    const policy::Context context = contextFor(request);
    if (m_triedIds.contains(request.id) || !policy::isAllowed(request.command, project.rules, context)) {
        if (!policy::rulesFor(request.command, context).isEmpty())
            assessment.extraAction = {tr("Allow from now on"), Action::Type::Always, "rule"};
    } else if (!m_hub.outbox.isRemotePaused()) {
        assessment.isAutoAnswered = true;
        QTimer::singleShot(0, this, [this, run] { approve(run); });
    }
    return assessment;
}

/// "Allow from now on": stores the command's rules, and presses its Run.
void Guard::answer(const Request &request, const Action &, const QString &, ActionCallback acted)
{
    const auto run = m_hub.inbox.find(runHandleOf(request));
    const QString key = projectKeyOf(folderOf(request.chatId));
    TrustedProject project = m_projects.byKey().value(key);
    project.rules += policy::rulesFor(request.command, contextFor(request));
    project.rules.removeDuplicates();
    const Result<> stored = run && project.isOn ? m_projects.put(key, project) : unknownProject();
    if (!run || !stored) {
        acted(stored.error());
        return;
    }
    m_triedIds.insert(request.id);
    QTimer::singleShot(0, this, &Guard::reassess);
    run->owner->answer(run->request, run->action, {}, std::move(acted));
}

policy::Context Guard::contextFor(const QString &chatId) const
{
    policy::Context context = m_files.contextFor(m_hub.roster.resolve(chatId), folderOf(chatId));
    context.ownNames = {"cursor-remote", "CursorRemote", m_settings.dataDir,
                        QString::number(m_settings.cdpUrl.port(80))};
    return context;
}

policy::Context Guard::contextFor(const Request &request) const
{
    policy::Context context = contextFor(request.chatId);
    if (!request.workingFolder.isEmpty())
        context.workingFolder = request.workingFolder;
    return context;
}

void Guard::approve(const QString &handle)
{
    if (const auto target = m_hub.inbox.find(handle))
        m_hub.outbox.submit({.id = automaticAnswerId(target->request.id),
                             .actor = approver,
                             .what = Answer{handle, Answer::Intent::Approve},
                             .actorId = approver});
}

Result<> Guard::noteChange(const Result<> &stored, const QString &actor, const QString &what,
                           const QString &chatId)
{
    if (stored)
        m_hub.events.record(
            {.kind = "guard", .actor = actor, .chatId = chatId, .detail = what, .result = "ok"});
    reassess();
    return stored;
}

void Guard::reassess()
{
    m_hub.inbox.setAssessor(this);
    emit changed();
}

} // namespace cr
