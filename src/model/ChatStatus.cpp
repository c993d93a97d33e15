#include "model/ChatStatus.h"

namespace cr {
namespace {

bool isInTurn(const Chat &chat)
{
    return isWorking(chat.status) || chat.status == AgentStatus::WaitingApproval;
}

QString wordsForWaiting(const Chat &chat)
{
    if (chat.waitsFor == Request::Kind::Question)
        return "Needs an answer";
    return chat.waitsFor == Request::Kind::Attention ? QString("Needs you") : QString("Needs approval");
}

} // namespace

ChatStatus statusOfHealth(const Chat &chat)
{
    switch (chat.health.state) {
    case Health::State::Disconnected:
        return {"Not connected", "bad"};
    case Health::State::Unreadable:
        return {"Cannot read this chat", "warn"};
    case Health::State::Stale:
        return {"Not live", "quiet"};
    case Health::State::Ok:
        break;
    }
    return {"Status unknown", "quiet"};
}

// A chat's tab can tell that it works or waits even when its messages are old, so the status comes before the
// health.
ChatStatus statusOf(const Chat &chat)
{
    switch (chat.status) {
    case AgentStatus::Idle:
        return chat.health.state == Health::State::Ok ? ChatStatus{"Idle", "ok"} : statusOfHealth(chat);
    case AgentStatus::Thinking:
        return {"Thinking", "busy"};
    case AgentStatus::Generating:
        return {"Writing", "busy"};
    case AgentStatus::RunningTool:
        return {"Running a tool", "busy"};
    case AgentStatus::WaitingApproval:
        return {wordsForWaiting(chat), "warn"};
    case AgentStatus::Failed:
        return {"Error", "bad"};
    case AgentStatus::Unknown:
        break;
    }
    return statusOfHealth(chat);
}

QString titleOf(const Chat &chat)
{
    return chat.title.isEmpty() ? QString("New chat") : chat.title.simplified();
}

bool canStop(const Chat &chat)
{
    return isInTurn(chat) && chat.abilities.testAnyFlags(Ability::Stop | Ability::StopAtNextStep);
}

bool isDormant(const Chat &chat)
{
    return chat.windowId.isEmpty() && !chat.can(Ability::Close) && !isInTurn(chat) && !chat.isSilent;
}

} // namespace cr
