#include "frontends/telegram/in/Targets.h"

#include "frontends/telegram/out/Posts.h"
#include "frontends/telegram/out/Topics.h"
#include "storage/KeyValueStore.h"

namespace cr::telegram {
namespace {

QString choiceName(qint64 privateChat)
{
    return "telegram choice " + QString::number(privateChat);
}

} // namespace

Targets::Targets(const Context &context) : m_context(context)
{
    connect(&context.hub.roster, &Roster::merged, this, [this](const QString &from, const QString &to) {
        for (const TelegramUser &user : m_context.users.all()) {
            if (chosenIn(user.id) == from)
                choose(user.id, to);
        }
    });
}

Result<QString> Targets::chatFor(const Update &update) const
{
    const PostPtr repliedTo = update.repliesToBot
                                  ? m_context.posts.holding(update.at.chat, update.repliesTo)
                                  : m_context.posts.find(keyOfPrompt(update.at.chat, update.repliesTo));
    if (repliedTo && !repliedTo->chatId.isEmpty())
        return repliedTo->chatId;
    if (QString inTopic = m_context.topics.chatIn(update.at); !inTopic.isEmpty())
        return inTopic;
    if (!update.at.isPrivate())
        return Error{code::unknownChat, "No agent reads this topic. Write in a chat's own topic, or reply to "
                                        "one of its messages."};
    if (update.repliesToBot && !repliedTo)
        return Error{code::unknownChat,
                     "I cannot tell which chat that message came from, so nothing was done. "
                     "Reply to a newer one, or write without replying."};
    if (QString choice = chosenIn(update.at.chat); !choice.isEmpty())
        return choice;
    return Error{code::noChat, "No chat is chosen, so nothing was done. Choose one, then send that again."};
}

QString Targets::chosenIn(qint64 privateChat) const
{
    return recall(m_context.database, choiceName(privateChat));
}

void Targets::choose(qint64 privateChat, const QString &chatId)
{
    remember(m_context.database, choiceName(privateChat), chatId);
    if (!chatId.isEmpty())
        emit chosen(privateChat);
}

void Targets::forgetChoice(const Address &place)
{
    if (place.isPrivate())
        choose(place.chat, {});
}

QString Targets::keyOfPrompt(qint64 telegramChat, qint64 messageId)
{
    return QString("prompt/%1/%2").arg(telegramChat).arg(messageId);
}

} // namespace cr::telegram
