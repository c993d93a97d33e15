#pragma once

#include "sources/cursor/Report.h"

// How a chat is doing, judged from what its page shows.
namespace cr::cursor {

bool isWorking(const Facts &facts);

/// `runningTool` is the transcript's last element if that is a tool call under way, and else null.
AgentStatus statusOf(const Facts &facts, bool asksUser, const ToolCall *runningTool);
Activity activityOf(const Facts &facts, const ToolCall *runningTool);

} // namespace cr::cursor
