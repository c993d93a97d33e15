#pragma once

#include "frontends/telegram/in/CommandSubmitter.h"
#include "frontends/telegram/in/Replies.h"
#include "frontends/telegram/in/Targets.h"

namespace cr::telegram {

/// The base of each class that handles commands or taps: what they all need.
class Handler
{
public:
    Handler(const Context &context, Replies &replies, CommandSubmitter &submitter, Targets &targets)
        : m_context(context), m_replies(replies), m_submitter(submitter), m_targets(targets)
    {
    }

protected:
    const Context &m_context;
    Replies &m_replies;
    CommandSubmitter &m_submitter;
    Targets &m_targets;
};

} // namespace cr::telegram
