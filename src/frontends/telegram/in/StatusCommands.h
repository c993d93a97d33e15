#pragma once

#include "frontends/telegram/in/Replies.h"

namespace cr::telegram {

class Cards;

/// /status and /inbox.
class StatusCommands
{
public:
    StatusCommands(const Context &context, Replies &replies, Cards &cards);

    /// `chatId` is the chat at hand, if any.
    void status(const Update &update, const QString &chatId);
    void inbox(const Update &update);

private:
    Text syncLine(const Update &update) const;
    Text chatLines(const QString &chatId) const;

    const Context &m_context;
    Replies &m_replies;
    Cards &m_cards;
};

} // namespace cr::telegram
