#pragma once

#include "sources/agent/Indexing.h"
#include "sources/agent/RunFolder.h"
#include "sources/agent/loop/Conversation.h"
#include "sources/agent/loop/Evidence.h"
#include "sources/agent/loop/TaskChanges.h"

#include <QSet>

namespace cr::agent {

/// A task's way to the rest of the program. The functions are called on the event loop.
struct Surroundings {
    llm::Client &model;
    workspace::ChangeReader &changes;
    std::function<void(const RunEvent &)> show;
    /// Replies with who approved, or with why it may not be done.
    std::function<void(const Request &, const Worker::Reply<QString> &)> permit;
};

/// One prompt, from retrieval to the last verdict. It runs on its worker's thread.
class Task
{
public:
    struct Order {
        QString prompt;
        Settings settings;
        QString checkCommand; ///< The project's, if it has one.
    };

    Task(Order order, RunFolder folder, const Surroundings &around, Worker &worker);

    /// The last round's verdict. Any error has ended the task early.
    Result<Judgement> run();

private:
    Result<Judgement> runRounds();
    void retrieve();
    Result<RoundPlan> plan(int round, const QString &lastVerdict);
    Result<std::optional<QString>> act();
    Result<Judgement> verify(const QList<AcceptanceCheck> &checks, const std::optional<QString> &answer);

    Result<> callTools(llm::Message turn);
    Result<> callTool(const llm::ToolRequest &call);
    Result<ToolOutput> perform(const Step &step, const QString &callId);
    QString keep(const ToolOutput &output, const QString &toolName);

    Result<llm::Message> ask(llm::Tier tier, const llm::Turn &turn);
    Result<> record(const RunEvent &event);
    void show(const RunEvent &event);
    void remember(const RunEvent &event);
    qsizetype charactersFor(double shareOfBudget) const;

    Order m_order;
    RunFolder m_folder;
    const Surroundings &m_around;
    Worker &m_worker;
    Indexing m_indexing;
    TaskChanges m_changes;
    Workbench m_bench;
    Conversation m_conversation;
    Evidence m_evidence;
    QString m_passages;
    QList<AcceptanceCheck> m_promised; ///< By the plans so far, none of which a later one can take back.
    QSet<QString> m_callIds;
};

} // namespace cr::agent
