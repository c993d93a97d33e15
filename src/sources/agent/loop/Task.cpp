#include "sources/agent/loop/Task.h"

#include "base/Logging.h"
#include "base/Masking.h"
#include "sources/agent/loop/ModelInstructions.h"

#include <QJsonDocument>

namespace cr::agent {
namespace {

constexpr int passagesRetrieved = 6;
constexpr double shareOfPassages = 0.25;
constexpr double shareOfVerdict = 0.15;
constexpr double workingTemperature = 0.1;

} // namespace

Task::Task(Input input, const RunFolder &folder, const TaskContext &context, Worker &worker)
    : m_input(std::move(input)), m_context(context), m_worker(worker),
      m_journal(folder, context.show, worker),
      m_indexing(folder.root(), m_input.settings, context.model, worker),
      m_changes(folder.root(), context.changes, worker),
      m_toolContext({folder.root(), m_input.settings, process::localBackend(), worker.isStopped()}),
      m_tools({m_toolContext, m_journal, m_evidence, m_changes, worker, context.permit})
{
    m_toolContext.searchIndex = [this](const QString &query, int limit) {
        return m_indexing.search(query, limit, true);
    };
    m_toolContext.readDiff = [this] { return m_changes.diff(); };
    m_toolContext.checkCommand = m_input.checkCommand.trimmed();
}

Result<Judgement> Task::run()
{
    for (const QString &name : QStringList{RunFolder::planFile, RunFolder::verdictFile})
        warnIfFailed(m_journal.folder().write(name, {}));
    if (const Result<> usable = checkSettings(); !usable)
        return usable.error();
    retrieve();
    QString lastVerdict;
    for (int round = 1;; ++round) {
        const Result<> planned = plan(round, lastVerdict);
        m_evidence.beginRound(m_checks + QList<AcceptanceCheck>{{proof::shell, m_input.checkCommand}});
        const auto answer = planned ? act() : planned.error();
        auto judgement = answer ? verify(*answer) : answer.error();
        if (!judgement)
            return judgement;
        QJsonObject result = toJson(*judgement);
        result.insert("round", round);
        warnIfFailed(m_journal.folder().write(RunFolder::verdictFile, describeJudgement(*judgement)));
        if (const Result<> recorded = m_journal.record({run_event::verifierResult, result}); !recorded)
            return recorded.error();
        if (judgement->status != "FAIL" || round == m_input.settings.agentRounds)
            return judgement;
        lastVerdict = process::abridged(describeJudgement(*judgement), charactersFor(shareOfVerdict));
    }
}

Result<> Task::checkSettings() const
{
    if (const auto backend = process::backendNamed(m_input.settings.backend); !backend)
        return backend.error();
    if (m_input.settings.contextReserve >= m_input.settings.contextBudget)
        return Error{"bad_setting",
                     "AGENCY_CONTEXT_RESERVE_TOKENS leaves nothing of AGENCY_CONTEXT_TOKEN_BUDGET. "
                     "Lower the one, or raise the other."};
    return {};
}

/// The task goes on without the index, since the other tools can do its work.
void Task::retrieve()
{
    m_journal.showPhase("retrieve", "Searching the index");
    const auto updated =
        m_indexing.update(std::bind_front(&Journal::showPhase, &m_journal, QString("retrieve")));
    if (!updated && !m_worker.isStopped())
        m_journal.notice(updated.error().message);
    const auto hits = m_indexing.search(m_input.prompt.left(1'000), passagesRetrieved, false);
    if (!hits || hits->isEmpty())
        return;
    m_passages = process::abridged(describeHits(*hits), charactersFor(shareOfPassages));
    QStringList paths;
    for (const IndexHit &hit : *hits)
        paths.append(hit.path);
    paths.removeDuplicates();
    warnIfFailed(m_journal.record({run_event::retrieved, {{"paths", QJsonArray::fromStringList(paths)}}}));
}

Result<> Task::plan(int round, const QString &lastVerdict)
{
    m_journal.showPhase("plan", "Planning");
    const QString task = titled("The task", m_input.prompt) + titled("Passages that may matter", m_passages);
    const QString verdict = titled("The last round's verdict", maskSecrets(lastVerdict));
    const auto answer = consult(
        llm::Tier::Execution, plannerInstructions(m_toolContext.backend.shellName()),
        titled("So far", m_journal.conversation().digest(charactersFor(shareOfVerdict))) + task + verdict);
    if (!answer)
        return answer.error();

    RoundPlan planned = parsePlan(answer->text).value_or(defaultPlan(m_input.prompt));
    planned.checks.removeIf([this](const AcceptanceCheck &check) { return m_checks.contains(check); });
    m_checks += planned.checks;
    planned.checks = m_checks;
    if (planned.wantsE2b)
        m_journal.notice("The plan asks for E2B, which is not available. Commands run on this computer.");

    QJsonArray checks;
    for (const AcceptanceCheck &check : std::as_const(m_checks))
        checks.append(check.describe());
    warnIfFailed(m_journal.folder().write(RunFolder::planFile, describePlan(planned)));
    const llm::Message brief{"user",
                             (round == 1 ? task : verdict) + titled("The plan", describePlan(planned))};
    return m_journal.record(
        {run_event::roundStarted,
         {{"round", round}, {"plan", planned.markdown}, {"checks", checks}, {"message", toJson(brief)}}});
}

/// The model's answer; nothing if the steps run out, or one is refused.
Result<std::optional<QString>> Task::act()
{
    const Settings &settings = m_input.settings;
    const Conversation::Budget budget{settings.contextBudget - settings.contextReserve,
                                      settings.summaryRatio};
    llm::Turn turn{.tools = describeTools(), .temperature = workingTemperature};
    turn.onText = [show = m_context.show](const QString &more) {
        show({run_event::textDelta, {{"text", more}}});
    };
    turn.onRestart = std::bind_front(m_context.show, RunEvent{run_event::textRestart});
    for (int step = 0; step < settings.agentSteps && !m_evidence.isRefused(); ++step) {
        m_journal.showPhase("execute", "Thinking");
        turn.messages = m_journal.conversation().fit(workerInstructions(m_toolContext.backend.shellName()),
                                                     m_input.prompt, budget);
        const auto said = ask(llm::Tier::Execution, turn);
        if (const Result<> called = said ? m_tools.callAll(*said) : said.error(); !called)
            return called.error();
        if (said->calls.isEmpty())
            return std::optional(said->text);
    }
    return std::optional<QString>();
}

Result<Judgement> Task::verify(const std::optional<QString> &answer)
{
    m_journal.showPhase("verify", "Verifying");
    m_tools.lookForChanges();
    QList<AcceptanceCheck> checks = m_checks;
    const AcceptanceCheck own{proof::shell, m_input.checkCommand};
    if (!own.subject.isEmpty() && (m_changes.mayHaveAny() || m_journal.inheritsUnprovenWork())) {
        checks.removeAll(own);
        checks.append(own);
        const QString arguments =
            QString::fromUtf8(QJsonDocument(QJsonObject{{"command", own.subject}}).toJson());
        const bool isDue = answer && m_evidence.lastCommand() != own.subject;
        if (const Result<> called =
                isDue ? m_tools.callAll({"assistant", {}, {{{}, "run_shell", arguments}}}) : Result<>();
            !called)
            return called.error();
    }
    Judgement judgement = m_evidence.judge(checks, {answer, !m_changes.diff().isEmpty(), m_toolContext.root});
    if (judgement.wantsAdvice) {
        const QString brief = titled("The task", m_input.prompt) +
                              titled("Its answer", answer.value_or(QString())) +
                              maskSecrets(describeJudgement(judgement));
        if (const auto advice = consult(llm::Tier::Verifying, verifierInstructions(), brief))
            judgement.takeAdvice(advice->text);
    }
    return m_worker.isStopped() ? Worker::stoppedError() : Result<Judgement>(judgement);
}

Result<llm::Message> Task::ask(llm::Tier tier, const llm::Turn &turn)
{
    return m_worker.await<llm::Message>(std::bind_front(&llm::Client::converse, &m_context.model, &m_worker,
                                                        llm::endpointFor(m_input.settings, tier), turn));
}

Result<llm::Message> Task::consult(llm::Tier tier, const QString &instructions, const QString &brief)
{
    const QString fitted = process::abridged(brief, charactersFor(m_input.settings.summaryRatio));
    return ask(tier, {.messages = {{"system", instructions}, {"user", fitted}}, .mayBeCut = true});
}

qsizetype Task::charactersFor(double shareOfBudget) const
{
    const int tokens = m_input.settings.contextBudget - m_input.settings.contextReserve;
    return static_cast<qsizetype>(tokens * shareOfBudget) * charactersInAToken;
}

} // namespace cr::agent
