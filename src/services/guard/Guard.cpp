#include "services/guard/Guard.h"

#include "base/Logging.h"
#include "hub/AutomaticAnswer.h"
#include "hub/ClosedChat.h"
#include "hub/Hub.h"
#include "libs/policy/Rules.h"
#include "services/guard/JsonFile.h"
#include "services/guard/integration/ProjectFiles.h"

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

/// That of a command which adds to the same files.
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
            policy::judgeCommand(": >> './" + QString(path).replace(u'\'', R"('\'')") + u'\'', context));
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

Result<> Guard::setPreset(const QString &chatId, const QString &preset)
{
    const Chat *chat = m_hub.roster.chat(chatId);
    if (!chat)
        return chatIsNotOpen();
    const QString id = chat->id;
    Result<> set = m_presetRule ? m_presetRule(id, preset) : Result<>();
    if (set)
        set = m_files.setPreset(id, preset);
    reassess();
    return set;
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

Result<QString> Guard::setAutoApproval(const QString &projectKey, bool isOn)
{
    if (!projects().contains(projectKey))
        return unknownProject();
    TrustedProject project = projects().value(projectKey);
    project.isOn = isOn;
    return storeProject(
        projectKey, project,
        (isOn ? tr("Auto-approval on in %1") : tr("Auto-approval off in %1")).arg(project.name));
}

Result<QString> Guard::removeRule(const QString &projectKey, const QString &rule)
{
    TrustedProject project = m_projects.byKey().value(projectKey);
    if (!project.rules.removeOne(rule))
        return Error{code::badRequest, tr("That project has no such rule.")};
    return storeProject(projectKey, project, tr("No longer allowed in %1: %2").arg(project.name, rule));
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
    QStringList problems = m_files.problems();
    if (const auto records = readJsonFile(integration::recordsPath(m_settings.dataDir)); !records)
        problems.append(records.error().message);
    if (problems.isEmpty())
        return {"policy"};
    return {"policy", Check::State::Degraded, tr("Part of your policy is not in force."),
            problems.join(u' ')};
}

Risk Guard::judge(const Request &request) const
{
    const policy::Context context = contextFor(request);
    const QString chatId = m_hub.roster.resolve(request.chatId);
    const bool isReadOnly = context.preset == policy::Preset::ReadOnly;
    if (!request.diff.isEmpty())
        return isReadOnly ? m_files.riskOfReadOnlyEdit(chatId) : riskOfWriting(request.diff, context);
    Risk risk = m_files.explained(riskOf(policy::judgeCommand(request.command, context)), chatId);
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
        if (const QStringList rules = policy::rulesFor(request.command, context); !rules.isEmpty())
            assessment.extraAction = {tr("Allow from now on"), Action::Type::Always, "rule", {}, rules};
    } else if (!m_hub.outbox.isRemotePaused()) {
        assessment.isAutoAnswered = true;
        QTimer::singleShot(0, this, [this, run] { approve(run); });
    }
    return assessment;
}

/// "Allow from now on": stores the rules that were shown, and presses its Run.
void Guard::answer(const Request &request, const Action &action, const QString &, ActionCallback acted)
{
    const auto run = m_hub.inbox.find(runHandleOf(request));
    const QString key = projectKeyOf(folderOf(request.chatId));
    TrustedProject project = m_projects.byKey().value(key);
    project.rules += action.rules;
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
    const auto target = m_hub.inbox.find(handle);
    if (!target)
        return;
    const Command approval{.id = automaticAnswerId(target->request.id),
                           .actor = {Actor::Kind::Automatic, approver, approver},
                           .what = Answer{handle, Answer::Intent::Approve}};
    m_hub.outbox.submitStep(approval, this, [this, requestId = target->request.id](const Outcome &) {
        m_triedIds.removeIf([this](const QString &id) { return !m_hub.inbox.contains(id); });
        m_triedIds.insert(requestId);
        reassess();
    });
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

Result<QString> Guard::storeProject(const QString &projectKey, const TrustedProject &project,
                                    const QString &sentence)
{
    const Result<> stored = m_projects.put(projectKey, project);
    reassess();
    return stored ? Result<QString>(sentence) : stored.error();
}

void Guard::reassess()
{
    m_hub.inbox.setAssessor(this);
    emit changed();
}

} // namespace cr
