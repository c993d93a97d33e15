#pragma once

#include "sources/agent/Indexing.h"
#include "sources/agent/loop/ToolRunner.h"

namespace cr::agent {

/// A task's way to the rest of the program.
struct TaskContext {
    llm::Client &model;
    workspace::ChangeReader &changes;
    std::function<void(const RunEvent &)> show; ///< Called on the event loop.
    Permit permit;
};

/// One prompt, from retrieval to the last verdict. It runs on its worker's thread.
class Task
{
public:
    struct Input {
        QString prompt;
        Settings settings;
        QString checkCommand; ///< The project's, if it has one.
    };

    Task(Input input, const RunFolder &folder, const TaskContext &context, Worker &worker);

    /// The last round's verdict. Any error has ended the task early.
    Result<Judgement> run();

private:
    Result<> checkSettings() const;
    void retrieve();
    Result<> plan(int round, const QString &lastVerdict);
    Result<std::optional<QString>> act();
    Result<Judgement> verify(const std::optional<QString> &answer);

    Result<llm::Message> ask(llm::Tier tier, const llm::Turn &turn);
    Result<llm::Message> consult(llm::Tier tier, const QString &instructions, const QString &brief);
    qsizetype charactersFor(double shareOfBudget) const;

    Input m_input;
    const TaskContext &m_context;
    Worker &m_worker;
    Journal m_journal;
    Indexing m_indexing;
    TaskChanges m_changes;
    Evidence m_evidence;
    ToolContext m_toolContext;
    ToolRunner m_tools;
    QString m_passages;
    QList<AcceptanceCheck> m_checks; ///< Of every plan so far: a later one can take none back.
};

} // namespace cr::agent
