#pragma once

#include "sources/cursor/state/TrackedChat.h"

// How a chat is doing, judged from what its page shows.
namespace cr::cursor {

bool isWorking(const Facts &facts);
/// Apart from any card in its transcript.
bool wantsUser(const Facts &facts);

// These are for a chat on screen, in a window that answers.
/// What went wrong with the last turn, or nothing.
QString failureOf(const MirroredChat &chat);
/// Given that it neither asks for anything nor has failed.
AgentStatus statusOf(const MirroredChat &chat);
Activity activityOf(const MirroredChat &chat);

Health healthOf(const MirroredChat &chat);
/// read, approve, type, stop, mode, model and tabs.
QList<Check> capabilitiesOf(const MirroredChat &chat);

} // namespace cr::cursor
