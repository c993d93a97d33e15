#pragma once

#include "frontends/telegram/Context.h"

namespace cr::telegram {

/// The one Telegram chat that agents' chats are mirrored to: a forum group, or a user's private chat.
class Home : public QObject
{
    Q_OBJECT

public:
    explicit Home(const Context &context);

    /// 0 while there is none.
    qint64 chat() const { return m_chat; }
    qint64 owner() const { return m_owner; }
    bool isGroup() const { return m_chat < 0; }
    bool hasTopics() const { return isGroup() || (m_chat != 0 && m_context.bot.hasPrivateTopics); }
    /// Whether agents' text may be shown there, and commands taken from there.
    bool trusts(qint64 chat) const { return chat != 0 && (chat == m_chat || m_context.users.allows(chat)); }

    /// It lasts as long as `owner` may use the bot: whoever chose a group can read it.
    void moveTo(qint64 chat, qint64 owner);
    void follow(qint64 migratedFrom, qint64 migratedTo);
    void leave() { moveTo(0, 0); }

signals:
    void moved(qint64 from);

private:
    void leaveIfOwnerIsGone();

    const Context &m_context;
    qint64 m_chat = 0;
    qint64 m_owner = 0;
};

} // namespace cr::telegram
