#pragma once

#include "frontends/telegram/in/Handler.h"

namespace cr::telegram {

class Cards;

/// /status and /inbox.
class StatusCommands : private Handler
{
public:
    StatusCommands(const Handler &base, Cards &cards) : Handler(base), m_cards(cards) {}

    /// `chatId` is the chat at hand, if any.
    void status(const Update &update, const QString &chatId);
    void inbox(const Update &update);

private:
    Text syncLine(const Update &update) const;
    Text chatLines(const QString &chatId) const;

    Cards &m_cards;
};

} // namespace cr::telegram
