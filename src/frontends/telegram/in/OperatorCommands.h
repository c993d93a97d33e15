#pragma once

#include "frontends/telegram/in/Replies.h"
#include "frontends/telegram/in/Targets.h"

namespace cr {
struct Direction;
}

namespace cr::telegram {

/// The commands about operators.
class OperatorCommands : public QObject
{
public:
    OperatorCommands(const Context &context, Replies &replies, Targets &targets)
        : m_context(context), m_replies(replies), m_targets(targets)
    {
    }

    void list(const Update &update);
    void spawn(const Update &update, const QString &chatId);
    /// /switch, /pause, /resume, /dismiss and /merge.
    void direct(const Update &update);

private:
    void carryOut(const Update &update, Direction direction);

    const Context &m_context;
    Replies &m_replies;
    Targets &m_targets;
};

} // namespace cr::telegram
