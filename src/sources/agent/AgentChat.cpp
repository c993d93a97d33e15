#include "sources/agent/AgentChat.h"

#include "base/Logging.h"
#include "base/Random.h"

#include <QFileInfo>

namespace cr::agent {
namespace {

constexpr char autoApprover[] = "AGENCY_AUTO_APPROVE";
constexpr std::chrono::milliseconds streamingFrame{16};

} // namespace

AgentChat::AgentChat(const AgentChatContext &context, RunFolder folder, RunTranscript transcript)
    : m_context(context), m_folder(std::move(folder)),
      m_transcript(std::move(transcript)), m_taskContext{context.model, context.changes,
                                                         std::bind_front(&AgentChat::show, this),
                                                         std::bind_front(&AgentChat::permit, this)}
{
    m_nextFrame.setSingleShot(true);
    connect(&m_nextFrame, &QTimer::timeout, this, &AgentChat::publish);
}

AgentChat::~AgentChat()
{
    const QSignalBlocker quietly(m_context.hub.inbox);
    m_context.hub.inbox.post(this, id(), {});
}

void AgentChat::setOverrides(const std::optional<BuiltInAgent::Overrides> &overrides)
{
    // A task that goes on must not keep a terminal's approval of everything.
    if (std::exchange(m_overrides, overrides).value_or(BuiltInAgent::Overrides()).contains(autoApprover))
        m_autoApproves = false;
}

void AgentChat::take(const PromptJob &job)
{
    if (!job.images.isEmpty()) {
        job.finish(
            {PromptAttempt::End::Failed, "The built-in agent takes no pictures. Send the words alone."});
        return;
    }
    if (isBusy()) {
        job.finish({PromptAttempt::End::Postponed, "The agent is still at its last task."});
        return;
    }
    const Result<> begun = job.begin({}) ? begin(job.text) : Error{code::notNow, "The prompt is on hold."};
    if (!begun) {
        job.finish(
            {begun.error().code == code::notNow ? PromptAttempt::End::Postponed : PromptAttempt::End::Failed,
             begun.error().message});
        return;
    }
    job.submitting();
    publish();
    job.finish({PromptAttempt::End::Submitted});
    askForTrust([this, prompt = job.text] { work(prompt); });
}

void AgentChat::stop()
{
    m_waiting.reset();
    if (m_worker)
        m_worker->stop();
    else if (isBusy())
        end(Worker::stoppedError());
    publish();
}

void AgentChat::publish()
{
    m_nextFrame.stop();
    const std::optional<Request> waiting = m_waiting ? std::optional(m_waiting->request) : std::nullopt;
    m_context.hub.publish(
        &m_context.source,
        {.id = id(),
         .title = m_transcript.title().isEmpty() ? tr("New run") : m_transcript.title(),
         .project = QFileInfo(m_folder.root()).fileName(),
         .status = status(),
         .activity = {Activity::Source::None, status() == AgentStatus::Thinking ? m_activity : QString()},
         .inputAvailable = true,
         .error = m_error,
         .model = {{m_modelName, m_modelName}},
         .folder = {Folder::Kind::Local, m_folder.root()},
         .lastLine = m_transcript.lastLine(),
         .abilities = Ability::Prompt | Ability::Stop | Ability::Close | Ability::VerifiesItself |
                      Ability::EnforcesPreset,
         .kind = "built_in"},
        m_transcript.messages(waiting), this, requests());
}

void AgentChat::answer(const Request &request, const Action &action, const QString &, ActionCallback acted)
{
    const bool isNo = action.type == Action::Type::Reject;
    const Error denial{code::discarded,
                       "Skipped: " + (request.command + request.description).section(u'\n', 0, 0)};
    Result<> taken;
    if (const std::optional<Waiting> waiting = std::exchange(m_waiting, std::nullopt))
        waiting->reply(isNo ? Result<QString>(denial) : QString("Approved."));
    else if (const QString errorKey = std::exchange(m_errorKey, {}); !errorKey.isEmpty() && !isNo)
        taken = m_context.hub.outbox.submit({.id = "continue-" + errorKey,
                                             .actor = Actor::desk(action.label),
                                             .chatId = id(),
                                             .what = SendPrompt{"Continue"}});
    publish();
    acted(taken ? Result<EffectCheck>(EffectCheck([] { return true; })) : taken.error());
}

/// The prompt is on disk before the outbox lets go of it.
Result<> AgentChat::begin(const QString &prompt)
{
    const auto claim = m_folder.claim();
    const RunEvent started{run_event::taskStarted, {{"prompt", prompt}}};
    if (auto stored = claim ? m_folder.append(started) : claim.error(); !stored)
        return stored;
    m_claim = *claim;
    m_error.clear();
    m_errorKey.clear();
    m_activity.clear();
    m_transcript.apply(started);
    warnIfFailed(m_folder.setSummary(m_transcript.title(), "RUNNING"));
    emit happened(started);
    return {};
}

void AgentChat::askForTrust(const std::function<void()> &then)
{
    const auto local = LocalSettings::read(m_folder.root());
    if (!local)
        record({run_event::notice, {{"text", local.error().message}}});
    if (!local || local->values.isEmpty() || local->fingerprint() == m_distrusted ||
        m_context.folders.trusts(m_folder.root(), *local)) {
        then();
        return;
    }
    wait({.key = randomToken(12),
          .kind = Request::Kind::Approval,
          .description = tr("Trust this project's .env.local? It chooses where the code is sent.\n") +
                         local->describe()},
         [this, local = *local, then](const Result<QString> &approved) {
             m_distrusted = approved ? QString() : local.fingerprint();
             const Result<> stored =
                 approved ? m_context.folders.trust(m_folder.root(), local)
                          : Error{{},
                                  tr(".env.local is not trusted, so its settings are not used. "
                                     "To trust it, run: cursor-remote-cli trust")};
             if (!stored)
                 record({run_event::notice, {{"text", stored.error().message}}});
             then();
         });
}

void AgentChat::work(const QString &prompt)
{
    const Result<> trusted = m_context.folders.checkTrustHolds(m_folder.root());
    const auto settings =
        trusted
            ? m_context.folders.settingsIn(m_folder.root(), m_overrides.value_or(BuiltInAgent::Overrides()))
            : trusted.error();
    if (!settings) {
        end(settings.error());
        return;
    }
    const llm::Endpoint endpoint = llm::endpointFor(*settings, llm::Tier::Execution);
    if (!m_context.model.canReach(endpoint)) {
        end(llm::Client::lacksModel());
        return;
    }
    m_modelName = endpoint.model;
    m_autoApproves = settings->agentAutoApproves;
    m_worker = std::make_unique<Worker>();
    const Task::Input input{prompt, *settings,
                            m_context.checkCommandIn({Folder::Kind::Local, m_folder.root()})};
    const auto judgement = std::make_shared<Result<Judgement>>(Judgement());
    m_worker->start([this, worker = m_worker.get(), input,
                     judgement] { *judgement = Task(input, m_folder, m_taskContext, *worker).run(); },
                    [this, judgement] {
                        m_worker.release()->deleteLater();
                        end(*judgement);
                    });
}

void AgentChat::end(const Result<Judgement> &judgement)
{
    const bool wasStopped = !judgement && judgement.error().code == code::stopped;
    const QString summary = judgement ? judgement->summary : judgement.error().message;
    QString outcome = wasStopped ? QString("STOPPED") : QString("ERROR");
    if (judgement)
        outcome = judgement->status;
    m_error = outcome == "ERROR" ? summary : QString();
    // A terminal has shown it to someone.
    m_errorKey = m_error.isEmpty() || isAttached() ? QString() : randomToken(12);
    m_waiting.reset();
    const RunEvent last{run_event::finalResult, {{"status", outcome}, {"summary", summary}}};
    warnIfFailed(m_folder.append(last));
    warnIfFailed(m_folder.setSummary(m_transcript.title(), outcome));
    m_claim.reset();
    show(last);
}

void AgentChat::permit(Request request, const Worker::Reply<QString> &reply)
{
    request.chatId = id();
    Hub &hub = m_context.hub;
    const Risk risk = hub.inbox.judge(request);
    const QString what = request.command + request.description;
    if (risk.level == Risk::Level::Block) {
        hub.events.record(
            {"command", tr("The built-in agent"), id(), risk.reason + u'\n' + what, code::blocked});
        reply(Error{code::blocked, "Blocked: " + what.section(u'\n', 0, 0) + ". " + risk.reason});
    } else if (m_autoApproves && !hub.outbox.isRemotePaused()) {
        hub.events.record({"approve", autoApprover, id(), what, "ok"});
        reply(QString("Approved by ") + autoApprover + u'.');
    } else {
        wait(request, reply);
    }
}

void AgentChat::wait(Request request, const Worker::Reply<QString> &reply)
{
    request.chatId = id();
    const bool isCommand = request.kind == Request::Kind::Command;
    request.actions = {{tr("Skip"), Action::Type::Reject, "skip"},
                       {isCommand ? tr("Run") : tr("Allow"), Action::Type::Approve, "run"}};
    m_waiting = {m_context.hub.inbox.assignHandles(request), reply};
    publish();
}

void AgentChat::show(const RunEvent &event)
{
    // A stopped task's answer may still be coming in.
    if (event.type == run_event::textDelta && !m_worker)
        return;
    m_transcript.apply(event);
    if (event.type == run_event::phaseStarted)
        m_activity = event.payload["text"].toString();
    if (event.type != run_event::textDelta) {
        publish();
    } else if (!m_nextFrame.isActive()) {
        m_nextFrame.start(streamingFrame);
    }
    emit happened(event);
}

void AgentChat::record(const RunEvent &event)
{
    warnIfFailed(m_folder.append(event));
    show(event);
}

QList<Request> AgentChat::requests() const
{
    if (m_waiting)
        return {m_waiting->request};
    if (m_errorKey.isEmpty())
        return {};
    return {{.chatId = id(),
             .key = m_errorKey,
             .kind = Request::Kind::Failure,
             .description = m_error,
             .actions = {{tr("Dismiss"), Action::Type::Reject}, {tr("Continue"), Action::Type::Approve}}}};
}

AgentStatus AgentChat::status() const
{
    if (m_waiting)
        return AgentStatus::WaitingApproval;
    if (!isBusy())
        return m_error.isEmpty() ? AgentStatus::Idle : AgentStatus::Failed;
    if (m_transcript.isCalling())
        return AgentStatus::RunningTool;
    return m_transcript.isStreaming() ? AgentStatus::Generating : AgentStatus::Thinking;
}

} // namespace cr::agent
