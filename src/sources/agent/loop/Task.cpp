#include "sources/agent/loop/Task.h"

#include "base/Logging.h"
#include "base/Random.h"
#include "sources/agent/loop/Briefs.h"

#include <QJsonDocument>

namespace cr::agent {
namespace {

constexpr int passagesRetrieved = 6;
constexpr double shareOfPassages = 0.25;
constexpr double shareOfVerdict = 0.15;
constexpr double workingTemperature = 0.1;
constexpr qsizetype longestPreview = 1'200;

RunEvent phaseEvent(const QString &phase, const QString &words)
{
    return {run_event::phaseStarted, {{"phase", phase}, {"text", words}}};
}

RunEvent noticeEvent(const QString &text)
{
    return {run_event::notice, {{"text", text}}};
}

} // namespace

Task::Task(Order order, RunFolder folder, const Surroundings &around, Worker &worker)
    : m_order(std::move(order)), m_folder(std::move(folder)), m_around(around), m_worker(worker),
      m_indexing(m_folder.root(), m_order.settings, around.model, worker),
      m_changes(m_folder.root(), around.changes, worker), m_bench{m_folder.root(),
                                                                  m_order.settings,
                                                                  workspace::localBackend(),
                                                                  worker.isStopped(),
                                                                  [this](const QString &query, int limit) {
                                                                      return m_indexing.search(query, limit,
                                                                                               true);
                                                                  },
                                                                  [this] { return m_changes.diff(); }}
{
}

Result<Judgement> Task::run()
{
    if (const auto backend = workspace::backendNamed(m_order.settings.backend); !backend)
        return backend.error();
    if (m_order.settings.contextReserve >= m_order.settings.contextBudget)
        return Error{"bad_setting",
                     "AGENCY_CONTEXT_RESERVE_TOKENS leaves nothing of AGENCY_CONTEXT_TOKEN_BUDGET. "
                     "Lower the one, or raise the other."};
    for (const RunEvent &earlier : m_folder.events())
        remember(earlier);
    for (const QString &name : QStringList{RunFolder::planFile, RunFolder::verdictFile, RunFolder::diffFile})
        warnIfFailed(m_folder.write(name, {}));
    auto judgement = runRounds();
    if (!judgement)
        warnIfFailed(m_folder.write(RunFolder::diffFile, m_changes.diff()));
    return judgement;
}

Result<Judgement> Task::runRounds()
{
    retrieve();
    QString lastVerdict;
    for (int round = 1;; ++round) {
        m_evidence.beginRound();
        const auto planned = plan(round, lastVerdict);
        const auto answer = planned ? act() : planned.error();
        auto judgement = answer ? verify(planned->checks, *answer) : answer.error();
        if (!judgement)
            return judgement;
        QJsonObject result = toJson(*judgement);
        result.insert("round", round);
        warnIfFailed(m_folder.write(RunFolder::verdictFile, describeJudgement(*judgement)));
        if (const Result<> recorded = record({run_event::verifierResult, result}); !recorded)
            return recorded.error();
        if (judgement->status != "FAIL" || round == m_order.settings.agentRounds)
            return judgement;
        lastVerdict = workspace::abridged(describeJudgement(*judgement), charactersFor(shareOfVerdict));
    }
}

/// The task goes on without the index, since the other tools can do its work.
void Task::retrieve()
{
    show(phaseEvent("retrieve", "Searching the index"));
    const auto updated =
        m_indexing.update([this](const QString &words) { show(phaseEvent("retrieve", words)); });
    if (!updated && !m_worker.isStopped())
        warnIfFailed(record(noticeEvent(updated.error().message)));
    const auto hits = m_indexing.search(m_order.prompt.left(1'000), passagesRetrieved, false);
    if (!hits || hits->isEmpty())
        return;
    m_passages = workspace::abridged(describeHits(*hits), charactersFor(shareOfPassages));
    QStringList paths;
    for (const IndexHit &hit : *hits)
        paths.append(hit.path);
    paths.removeDuplicates();
    warnIfFailed(record({run_event::retrieved, {{"paths", QJsonArray::fromStringList(paths)}}}));
}

Result<RoundPlan> Task::plan(int round, const QString &lastVerdict)
{
    show(phaseEvent("plan", "Planning"));
    const QString task = titled("The task", m_order.prompt);
    const QString passages = titled("Passages that may matter", m_passages);
    const QString verdict = titled("The last round's verdict", lastVerdict);
    const QString brief =
        titled("So far", m_conversation.digest(charactersFor(shareOfVerdict))) + task + passages + verdict;
    const auto answer =
        ask(llm::Tier::Execution,
            {{{"system", plannerInstructions(m_bench.backend.shellName())},
              {"user", workspace::abridged(brief, charactersFor(m_order.settings.summaryRatio))}}});
    if (!answer)
        return answer.error();

    const std::optional<RoundPlan> parsed = parsePlan(answer->text);
    RoundPlan planned = parsed.value_or(defaultPlan(m_order.prompt));
    planned.checks.removeIf([this](const AcceptanceCheck &check) { return m_promised.contains(check); });
    planned.checks = m_promised + planned.checks;
    if (parsed)
        m_promised = planned.checks;
    if (planned.wantsE2b)
        warnIfFailed(record(
            noticeEvent("The plan asks for E2B, which is not available. Commands run on this computer.")));

    QJsonArray checks;
    for (const AcceptanceCheck &check : std::as_const(planned.checks))
        checks.append(check.describe());
    warnIfFailed(m_folder.write(RunFolder::planFile, describePlan(planned)));
    const QString told = (round == 1 ? task + passages : verdict) + titled("The plan", describePlan(planned));
    const Result<> recorded = record({run_event::roundStarted,
                                      {{"round", round},
                                       {"plan", planned.markdown},
                                       {"checks", checks},
                                       {"message", toJson(llm::Message{"user", told})}}});
    return recorded ? Result<RoundPlan>(planned) : recorded.error();
}

/// The model's answer; nothing if the steps run out, or one is refused.
Result<std::optional<QString>> Task::act()
{
    const Settings &settings = m_order.settings;
    for (int step = 0; step < settings.agentSteps && !m_evidence.isRefused(); ++step) {
        show(phaseEvent("execute", "Thinking"));
        const auto turn = ask(
            llm::Tier::Execution,
            {m_conversation.fit(workerInstructions(m_bench.backend.shellName()), m_order.prompt,
                                {settings.contextBudget - settings.contextReserve, settings.summaryRatio}),
             describeTools(), workingTemperature,
             [tell = m_around.show](const QString &more) {
                 tell({run_event::textDelta, {{"text", more}}});
             },
             [tell = m_around.show] { tell({run_event::textRestart}); }});
        if (const Result<> called = turn ? callTools(*turn) : turn.error(); !called)
            return called.error();
        if (turn->calls.isEmpty())
            return std::optional(turn->text);
    }
    return std::optional<QString>();
}

Result<Judgement> Task::verify(const QList<AcceptanceCheck> &checks, const std::optional<QString> &answer)
{
    show(phaseEvent("verify", "Verifying"));
    QString diff = m_changes.diff();
    QList<AcceptanceCheck> all = checks;
    if (const AcceptanceCheck own{proof::shell, m_order.checkCommand};
        !own.subject.isEmpty() && !diff.isEmpty()) {
        all.removeAll(own);
        all.append(own);
        const QString arguments =
            QString::fromUtf8(QJsonDocument(QJsonObject{{"command", own.subject}}).toJson());
        if (answer && !m_evidence.hasRun(own.subject)) {
            if (const Result<> called = callTools({"assistant", {}, {{{}, "run_shell", arguments}}}); !called)
                return called.error();
            diff = m_changes.diff();
        }
    }
    warnIfFailed(m_folder.write(RunFolder::diffFile, diff));
    Judgement judgement = m_evidence.judge(all, {answer, !diff.isEmpty(), m_folder.root()});
    if (judgement.wantsAdvice) {
        const QString brief = titled("The task", m_order.prompt) +
                              titled("Its answer", answer.value_or(QString())) + describeJudgement(judgement);
        if (const auto advice =
                ask(llm::Tier::Verifying,
                    {{{"system", verifierInstructions()},
                      {"user", workspace::abridged(brief, charactersFor(m_order.settings.summaryRatio))}}}))
            judgement.takeAdvice(advice->text);
    }
    return m_worker.isStopped() ? Worker::stoppedError() : Result<Judgement>(judgement);
}

Result<> Task::callTools(llm::Message turn)
{
    for (llm::ToolRequest &call : turn.calls) {
        if (call.id.isEmpty() || m_callIds.contains(call.id))
            call.id = "call_" + randomToken(9);
        m_callIds.insert(call.id);
    }
    // Some servers refuse a conversation in which a call is malformed.
    llm::Message kept = turn;
    for (llm::ToolRequest &call : kept.calls) {
        call.name = toolNamed(call.name) ? call.name : QString("unknown_tool");
        call.arguments =
            QJsonDocument::fromJson(call.arguments.toUtf8()).isObject() ? call.arguments : QString("{}");
    }
    Result<> result = record({run_event::modelTurn, {{"message", toJson(kept)}}});
    for (const llm::ToolRequest &call : std::as_const(turn.calls)) {
        if (result && !m_evidence.isRefused())
            result = m_worker.isStopped() ? Worker::stoppedError() : callTool(call);
    }
    return result;
}

Result<> Task::callTool(const llm::ToolRequest &call)
{
    const Tool *tool = toolNamed(call.name);
    const ToolLevel level = tool ? tool->level : ToolLevel::Read;
    const Result<Step> step = prepareCall(call.name, call.arguments, m_bench);
    // Nothing is done that the run has no record of.
    if (auto recorded = record({run_event::callStarted,
                                {{"callId", call.id},
                                 {"name", call.name},
                                 {"action", step ? step->action : call.name},
                                 {"subject", step ? step->subject : QString()}}});
        !recorded)
        return recorded;
    const Result<ToolOutput> output = step ? perform(*step, call.id) : step.error();
    if (output)
        m_evidence.note(level, *step, *output);
    else
        m_evidence.noteMistake(level, output.error().message);
    const QString text = keep(output ? *output : ToolOutput{"Error: " + output.error().message},
                              tool ? tool->name : QString("error"));
    QJsonObject payload{{"callId", call.id}, {"message", toJson(llm::Message{"tool", text, {}, call.id})}};
    if (output && !step->edits.isEmpty())
        payload.insert("diff", step->diff());
    return record(
        {output && !output->hasFailed ? QString(run_event::callCompleted) : QString(run_event::callFailed),
         payload});
}

Result<ToolOutput> Task::perform(const Step &step, const QString &callId)
{
    if (step.command.isEmpty() && step.edits.isEmpty())
        return step.perform();
    // Its key is new each time, so that an answer to one request can never fit another.
    const Request request{.key = randomToken(12),
                          .kind = step.edits.isEmpty() ? Request::Kind::Command : Request::Kind::Approval,
                          .description = step.edits.isEmpty() ? QString() : "Change " + step.subject,
                          .command = step.command,
                          .diff = step.diff()};
    warnIfFailed(record({run_event::approvalPending,
                         {{"callId", callId}, {"command", request.command}, {"diff", request.diff}}}));
    const auto approver = m_worker.await<QString>(std::bind_front(m_around.permit, request));
    warnIfFailed(record({run_event::approvalResolved,
                         {{"callId", callId},
                          {"isApproved", static_cast<bool>(approver)},
                          {"text", approver ? *approver : approver.error().message}}}));
    if (!approver) {
        m_evidence.noteRefusal(approver.error().message);
        return approver.error();
    }
    m_changes.expect(step.edits);
    return m_worker.isStopped() ? Worker::stoppedError() : step.perform();
}

/// What the model is told of an output. Its files, and a text that is too long, become artifacts.
QString Task::keep(const ToolOutput &output, const QString &toolName)
{
    for (const QString &path : output.files)
        m_folder.copyToArtifacts(path);
    const qsizetype limit = m_order.settings.toolOutputLimit;
    if (output.isPaged || output.text.size() <= limit)
        return output.text;
    const auto path = m_folder.addArtifact(toolName + ".txt", output.text);
    return workspace::abridged(output.text, std::min(limit, longestPreview)) +
           (path ? "\n[All of it is in " + *path + ".]" : QString());
}

Result<llm::Message> Task::ask(llm::Tier tier, const llm::Turn &turn)
{
    return m_worker.await<llm::Message>(std::bind_front(&llm::Client::converse, &m_around.model, &m_worker,
                                                        llm::endpointFor(m_order.settings, tier), turn));
}

Result<> Task::record(const RunEvent &event)
{
    remember(event);
    show(event);
    return m_folder.append(event);
}

void Task::show(const RunEvent &event)
{
    m_worker.tell(std::bind_front(m_around.show, event));
}

void Task::remember(const RunEvent &event)
{
    const llm::Message message = llm::messageFrom(event.payload["message"]);
    m_conversation.add(message);
    for (const llm::ToolRequest &call : message.calls)
        m_callIds.insert(call.id);
}

qsizetype Task::charactersFor(double shareOfBudget) const
{
    const int tokens = m_order.settings.contextBudget - m_order.settings.contextReserve;
    return static_cast<qsizetype>(tokens * shareOfBudget) * charactersInAToken;
}

} // namespace cr::agent
