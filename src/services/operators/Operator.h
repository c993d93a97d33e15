#pragma once

#include "model/Actor.h"
#include "services/operators/Projects.h"

#include <chrono>
#include <functional>

namespace cr {

/// A chat with a name, a task and a place in a team. Its preset is its chat's.
struct Operator {
    enum class State { Starting, Active, Background, Paused, Completed, Merged, Failed };

    QString id;
    QString name;
    QString role;
    QString task; ///< Empty for a chat that the user had started.
    QString parentId;
    QString chatId;
    Project project;
    State state = State::Starting;
    bool isPausedByUser = false;

    bool isLive() const { return state <= State::Paused; }
};

/// In the order of Operator::State.
inline QStringList operatorStateNames()
{
    return {"starting", "active", "background", "paused", "completed", "merged", "failed"};
}

/// An order about an operator.
struct OperatorCommand {
    QString action; ///< spawn, switch, pause, resume, dismiss or merge.
    QString name;   ///< The operator's name or id. For a spawn, the name that it is to have, if any.
    QString target; ///< Of a merge.

    // For a spawn.
    QString task;
    QString chatId; ///< The chat that it branches from.
    QString role;
    QString preset;
    QString parent;
};

struct OperatorResult {
    Operator subject;
    QString message; ///< What was done, and what was not.
};

/// Called once, perhaps before the call that takes it returns.
using OperatorCallback = std::function<void(const Result<OperatorResult> &)>;

} // namespace cr
