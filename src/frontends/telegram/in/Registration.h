#pragma once

#include "frontends/telegram/in/Replies.h"

namespace cr::telegram {

class SyncCommands;

/// /start and /register: all that a stranger can do.
class Registration
{
public:
    Registration(const Context &context, Replies &replies, SyncCommands &syncing);

    void handle(const Update &update);

private:
    bool admit(const Update &update);
    void welcome(const Update &update, bool isNew);

    const Context &m_context;
    Replies &m_replies;
    SyncCommands &m_syncCommands;
};

} // namespace cr::telegram
