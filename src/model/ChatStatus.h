#pragma once

#include "model/Chat.h"

// How every front end words a chat's state, and what it offers for it.
namespace cr {

struct ChatStatus {
    QString label;
    QString tone; ///< ok, busy, warn, bad or quiet.
};

ChatStatus statusOf(const Chat &chat);
/// Why its messages may be old or missing.
ChatStatus statusOfHealth(const Chat &chat);
QString titleOf(const Chat &chat);
/// Whether to offer Stop now.
bool canStop(const Chat &chat);
/// Whether it is listed only for being recent: no window or user has it open, and its agent is at rest.
bool isDormant(const Chat &chat);

} // namespace cr
