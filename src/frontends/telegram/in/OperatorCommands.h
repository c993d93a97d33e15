#pragma once

#include "frontends/telegram/in/CommandSubmitter.h"
#include "frontends/telegram/in/Replies.h"
#include "frontends/telegram/in/Targets.h"

namespace cr::telegram {

/// The commands about operators.
class OperatorCommands
{
public:
    OperatorCommands(const Context &context, Replies &replies, CommandSubmitter &submitter, Targets &targets)
        : m_context(context), m_replies(replies), m_submitter(submitter), m_targets(targets)
    {
    }

    void list(const Update &update);
    void spawn(const Update &update, const QString &chatId);
    /// /switch, /pause, /resume, /dismiss and /merge.
    void direct(const Update &update);

private:
    void carryOut(const Update &update, const QJsonObject &arguments);

    const Context &m_context;
    Replies &m_replies;
    CommandSubmitter &m_submitter;
    Targets &m_targets;
};

} // namespace cr::telegram
