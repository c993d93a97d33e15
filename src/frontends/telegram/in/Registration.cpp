#include "frontends/telegram/in/Registration.h"

#include "frontends/telegram/in/SyncCommands.h"
#include "frontends/telegram/out/Home.h"

namespace cr::telegram {

Registration::Registration(const Context &context, Replies &replies, SyncCommands &syncing)
    : m_context(context), m_replies(replies), m_syncCommands(syncing)
{
}

void Registration::handle(const Update &update)
{
    const bool isKnown = update.from.isPerson && m_context.users.allows(update.from.id);
    if (!isKnown && !admit(update))
        return;
    m_context.users.cancelToken(update.text); // Others may have seen it.
    // The link that adds the bot to a group says /start there, with a token. A bare one may be for another
    // bot.
    if (!update.at.isPrivate() && update.command == "start" && !update.text.isEmpty())
        m_syncCommands.sync(update);
    else
        welcome(update, !isKnown);
}

bool Registration::admit(const Update &update)
{
    if (!update.from.isPerson) {
        m_context.users.cancelToken(update.text);
        m_replies.hint(update,
                       "I cannot tell who you are while you write as the group or as a channel. Turn "
                       "off Remain Anonymous in your admin rights, or write as yourself, and use a new "
                       "token.");
        return false;
    }
    if (update.text.isEmpty() && !m_context.users.isFixedBySetting()) {
        m_replies.hint(update,
                       "To use this bot, scan the QR code under Telegram in CursorRemote's settings. Or "
                       "run " +
                           Text::code("cursor-remote-cli telegram-token") + " and send " +
                           Text::code("/register TOKEN") + ".");
        return false;
    }
    const auto enrolled = m_context.users.enrol(update.text, update.from.id, update.from.name);
    if (!enrolled)
        m_replies.hint(update, enrolled.error().message);
    return static_cast<bool>(enrolled);
}

void Registration::welcome(const Update &update, bool isNew)
{
    if (update.at.isPrivate() && m_context.home.chat() == 0)
        m_context.home.moveTo(update.at.chat, update.from.id);
    Text text = isNew ? "✅ You are registered. " : "You are registered already. ";
    if (m_context.home.chat() != update.at.chat)
        text += "Send /sync to have your agents' chats and requests come here.";
    else if (m_context.home.hasTopics())
        text += "Each of your agents' chats gets a topic here. Write in one to prompt its agent.";
    else
        text +=
            "Your agents' messages and requests come here. Reply to one to prompt that agent, or choose a "
            "chat with /use and just write.";
    m_replies.send(update, {text + "\n/help lists the commands."});
}

} // namespace cr::telegram
