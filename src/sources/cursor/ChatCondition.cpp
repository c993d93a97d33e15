#include "sources/cursor/ChatCondition.h"

namespace cr::cursor {

bool isWorking(const Facts &facts)
{
    return facts.canStop || facts.status == Facts::Status::Working || facts.status == Facts::Status::Thinking;
}

AgentStatus statusOf(const Facts &facts, bool asksUser, const ToolCall *runningTool)
{
    if (asksUser)
        return AgentStatus::WaitingApproval;
    // Loading marks outlive the work, so they only say what kind of work it is.
    if (isWorking(facts)) {
        if (runningTool)
            return AgentStatus::RunningTool;
        const bool thinks =
            facts.status == Facts::Status::Thinking || facts.activity.source == Activity::Source::Shimmer;
        return thinks ? AgentStatus::Thinking : AgentStatus::Generating;
    }
    if (facts.hasSubagents)
        return AgentStatus::RunningTool;
    // Idle needs evidence: Cursor says so, or shows an input with no stop button.
    const bool isIdle =
        facts.status == Facts::Status::Idle || (facts.status == Facts::Status::Missing && facts.hasInput);
    return isIdle ? AgentStatus::Idle : AgentStatus::Unknown;
}

Activity activityOf(const Facts &facts, const ToolCall *runningTool)
{
    if (!isWorking(facts))
        return {};
    if (runningTool)
        return {Activity::Source::LoadingTool,
                (runningTool->action + u' ' + runningTool->details).simplified().left(200)};
    return facts.activity;
}

} // namespace cr::cursor
