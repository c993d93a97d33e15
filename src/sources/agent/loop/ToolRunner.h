#pragma once

#include "sources/agent/loop/Evidence.h"
#include "sources/agent/loop/Journal.h"
#include "sources/agent/loop/TaskChanges.h"

namespace cr::agent {

/// Called on the event loop. Replies with who approved, or with why it may not be done.
using Permit = std::function<void(const Request &, const Worker::Reply<QString> &)>;

/// Carries out a model's calls: asks the user where it must, and notes what each has shown.
struct ToolRunner {
    const ToolContext &toolContext;
    Journal &journal;
    Evidence &evidence;
    TaskChanges &changes;
    Worker &worker;
    const Permit &permit;

    /// In order, until one is refused. An error ends the task.
    Result<> callAll(llm::Message turn);
    /// Stores the diff if the files have changed, and tells the evidence. `command` is what has just run, if
    /// any.
    void lookForChanges(const QString &command = {});

private:
    Result<> call(const llm::ToolRequest &request);
    Result<ToolOutput> perform(const Step &step, const QString &callId);
    QString keep(const ToolOutput &output, const QString &toolName) const;
};

} // namespace cr::agent
