#pragma once

#include "sources/cursor/state/TrackedChat.h"

// How a chat is doing, judged from what its page shows.
namespace cr::cursor {

bool isWorking(const ChatPanelState &facts);
/// Apart from any card in its transcript.
bool wantsUser(const ChatPanelState &facts);

// These are for a chat on screen, in a window that answers.
/// What went wrong with the last turn, or nothing.
QString failureOf(const TrackedChat &chat);
/// Given that it neither asks for anything nor has failed.
AgentStatus statusOf(const TrackedChat &chat);
Activity activityOf(const TrackedChat &chat);

Health healthOf(const TrackedChat &chat);
/// read, approve, type, stop, mode, model and tabs.
QList<Check> capabilitiesOf(const TrackedChat &chat);

} // namespace cr::cursor
