#include "frontends/telegram/in/SyncCommands.h"

#include "frontends/telegram/out/Feeds.h"
#include "frontends/telegram/out/Home.h"
#include "frontends/telegram/out/Topics.h"
#include "hub/ChatChoice.h"
#include "model/ChatStatus.h"

namespace cr::telegram {

void SyncCommands::sync(const Update &update)
{
    if (update.at.isPrivate()) {
        // Its owner may have turned on topics since we last asked.
        ask(update, {"getMe"}, [this, update](const QJsonValue &me) {
            m_context.bot.hasPrivateTopics = readIdentity(me).hasPrivateTopics;
            begin(update);
        });
    } else {
        ask(update, {"getChat", {{"chat_id", update.at.chat}}},
            [this, update](const QJsonValue &group) { checkGroup(update, group); });
    }
}

void SyncCommands::reconsider(qint64 chat, qint64 chatNow)
{
    constexpr int offerStandsSeconds = 15 * 60;
    if (!m_refused || m_refused->at.chat != chat ||
        qAbs(m_refused->writtenAt.secsTo(m_context.clock())) > offerStandsSeconds)
        return;
    if (chatNow != chat) {
        // Its message stayed behind, and so did our answer to it.
        m_refused->at = {chatNow};
        m_refused->messageId = 0;
        m_refused->id = -m_refused->id;
    }
    sync(*m_refused);
}

void SyncCommands::ask(const Update &update, Call call, const std::function<void(const QJsonValue &)> &then)
{
    call.done = [this, update, then](const Reply &reply) {
        if (!m_context.users.allows(update.from.id))
            return;
        if (reply.isDone()) {
            then(reply.result);
        } else if (reply.status == Reply::Status::Migrated) {
            m_refused = update;
            reconsider(update.at.chat, reply.migratedTo);
        } else {
            m_replies.fail(update, "Telegram did not say what this chat is. Send /sync again. (" +
                                       reply.description + u')');
        }
    };
    m_context.api.send(std::move(call));
}

void SyncCommands::checkGroup(const Update &update, const QJsonValue &group)
{
    if (!group["is_forum"].toBool()) {
        refuse(update, group["type"] == "supergroup"
                           ? tr("The group has no topics. Turn on Topics in its settings, then send /sync.")
                           : tr("The group is not a supergroup with topics. Turn on Topics in its settings, "
                                "which makes it one, then send /sync."));
        return;
    }
    const QJsonObject bot{{"chat_id", update.at.chat}, {"user_id", m_context.bot.id}};
    ask(update, {"getChatMember", bot}, [this, update](const QJsonValue &member) {
        QStringList lacking;
        if (!member["can_manage_topics"].toBool())
            lacking.append(tr("Manage Topics"));
        if (!member["can_delete_messages"].toBool())
            lacking.append(tr("Delete Messages"));
        if (member["status"] != "administrator")
            refuse(update,
                   tr("The bot is not an admin of the group. Make it one, with the rights Manage Topics "
                      "and Delete Messages."));
        else if (!lacking.isEmpty())
            refuse(update, tr("The bot lacks a right in the group. Give it %1, under Administrators.")
                               .arg(lacking.join(tr(" and "))));
        else
            checkReaders(update);
    });
}

void SyncCommands::onAgreed(const Update &tap, const PostPtr &post)
{
    if (const auto agreement = m_question.takeAnswer(tap, post)) {
        Update command = tap;
        command.command = agreement->command;
        command.messageId = 0; // The question goes once it is answered.
        checkReaders(command, agreement->readers);
    }
}

/// `offered` is what the user has just said yes to. The group may have grown since the question.
void SyncCommands::checkReaders(const Update &update, const Readers &offered)
{
    Audience &audience = m_context.audience;
    audience.count(
        update.at.chat, [this, &audience, update, offered](const Readers &readers, const Reply &reply) {
            if (!m_context.users.allows(update.from.id))
                return;
            if (!reply.isDone()) {
                refuse(update, tr("Telegram did not say who is in the group. Send /sync again. (%1)")
                                   .arg(reply.description));
            } else if (readers.isWithin(offered) || readers.isWithin(audience.agreedIn(update.at.chat))) {
                audience.agree(update.at.chat, readers);
                begin(update);
                audience.recountNow();
            } else {
                m_question.ask(update, readers);
                if (update.at.chat != m_context.home.chat())
                    setObstacle(describe(readers) + tr(" Tap \"Let them read\" there, if they may."));
            }
        });
}

void SyncCommands::refuse(const Update &update, const QString &obstacle)
{
    m_replies.send(update, {.text = "⚠️ " + Text(obstacle), .isForAnyone = true});
    m_refused = update;
    m_refused->ticket.reset();
    setObstacle(obstacle);
}

void SyncCommands::setObstacle(const QString &obstacle)
{
    m_obstacle = obstacle;
    emit obstacleChanged();
}

void SyncCommands::begin(const Update &update)
{
    m_context.home.moveTo(update.at.chat, update.from.id);
    m_context.topics.tryAgain();
    const Roster &roster = m_context.hub.roster;
    int mirrored = 0;
    for (const Chat &chat : roster.chats()) {
        const bool isInFront =
            chat.windowId.isEmpty() ? !isDormant(chat) : chatShownBeside(chat.id, roster) == chat.id;
        const bool isInUse = isInFront && !roster.messages(chat.id).isEmpty();
        if (!m_context.home.hasTopics() || (!isInUse && update.command != "sync_all"))
            continue;
        ++mirrored;
        m_context.topics.open(chat.id,
                              [this, chatId = chat.id](const Address &) { m_feeds.include(chatId); });
    }

    Text text = "✅ " + Text::bold("Sync is on.") + " ";
    if (m_context.home.hasTopics())
        text +=
            QString("Chats with a topic: %1. Others get theirs as they are used. Write in a topic to prompt "
                    "its agent.")
                .arg(mirrored);
    else
        text += "Your agents' messages and requests come here. Choose the chat to write to with /use.";
    if (!roster.defaultSource().isConnected())
        text += "\nCursor is out of reach for now. " + Text(roster.defaultSource().health.detail);
    if (!update.at.isPrivate())
        text += "\n\n⚠️ Everyone in this group can read what your agents say and run. Only registered "
                "users can "
                "control them.";
    m_replies.send(update, {text});

    m_refused.reset();
    setObstacle({});
}

} // namespace cr::telegram
