#include "frontends/telegram/in/DeleteCommands.h"

#include "frontends/telegram/out/Feeds.h"
#include "frontends/telegram/out/Home.h"
#include "frontends/telegram/out/Posts.h"
#include "frontends/telegram/out/Topics.h"

#include <QJsonArray>

namespace cr::telegram {
namespace {

constexpr int questionStandsSeconds = 10 * 60;
constexpr qsizetype maxTopicsNamed = 15;

QString topicsCounted(qsizetype count)
{
    return count == 1 ? QString("1 topic") : QString("%1 topics").arg(count);
}

} // namespace

void DeleteCommands::offerToStop(const Update &update)
{
    const QList<Topic> topics = m_context.topics.madeIn(update.at.chat);
    const bool isHome = m_context.home.chat() == update.at.chat;
    if (topics.isEmpty()) {
        if (isHome)
            m_context.home.leave();
        m_replies.send(update, {"Sync is off here, and I have made no topics. /sync turns it on."});
        return;
    }
    QList<Button> buttons{{"Delete " + topicsCounted(topics.size()), Verb::Confirm, "stop-and-delete"}};
    if (isHome && update.command == "unsync")
        buttons.append({"Stop, and keep the topics", Verb::Confirm, "stop"});
    ask(update, "Turn sync off, and delete the topics that I made here, with all their messages?", topics,
        buttons);
}

void DeleteCommands::offerCleanup(const Update &update)
{
    const Roster &roster = m_context.hub.roster;
    if (!roster.defaultSource().isListComplete) {
        m_replies.fail(update,
                       "Cursor is out of reach, so I cannot tell which chats have closed. Try again later.");
        return;
    }
    QList<Topic> topics = m_context.topics.madeIn(update.at.chat);
    topics.removeIf([&](const Topic &topic) {
        return roster.chat(topic.chatId) &&
               m_context.topics.find(topic.chatId).value_or(topic.at) == topic.at;
    });
    if (topics.isEmpty())
        m_replies.send(update, {"Nothing to clean up: each topic that I made has its chat open."});
    else
        ask(update, "Delete the topics whose chats are no longer open, with all their messages?", topics,
            {{"Delete " + topicsCounted(topics.size()), Verb::Confirm, "delete"}});
}

void DeleteCommands::ask(const Update &update, const Text &question, const QList<Topic> &topics,
                         QList<Button> buttons)
{
    Text text = question;
    QJsonArray ids;
    for (const Topic &topic : topics) {
        ids.append(topic.at.topic);
        if (ids.size() <= maxTopicsNamed)
            text += "\n• " + Text(topic.name.isEmpty() ? QString("An unused topic") : topic.name);
    }
    if (topics.size() > maxTopicsNamed)
        text += QString("\n… and %1 more").arg(topics.size() - maxTopicsNamed);
    buttons.append({"Cancel", Verb::Confirm, "cancel"});
    // It names only topics that the group can see anyway.
    m_replies.send(update, {.text = text, .keyboard = inRowsOf(1, buttons), .isForAnyone = true}, {},
                   {{"topics", ids}, {"askedAt", toIsoTime(m_context.clock())}});
}

void DeleteCommands::onChoice(const Update &tap, const PostPtr &post, const QString &choice)
{
    const QDateTime askedAt = fromIsoTime(post->note["askedAt"].toString());
    if (!askedAt.isValid() || qAbs(askedAt.secsTo(m_context.clock())) > questionStandsSeconds) {
        m_replies.toast(tap, "That question is over, so nothing was done. Send the command again.", true);
        return;
    }
    m_replies.toast(tap);
    post->note.remove("askedAt");
    const bool stops = choice == "stop" || choice == "stop-and-delete";
    if (stops && m_context.home.chat() == tap.at.chat)
        m_context.home.leave();
    const Text lead = stops ? "Sync is off; /sync turns it on. " : "";
    if (choice == "delete" || choice == "stop-and-delete")
        deleteTopics(tap, post, lead);
    else
        m_replies.rewrite(tap, post, {lead + "Nothing was deleted."});
}

void DeleteCommands::deleteTopics(const Update &tap, const PostPtr &post, const Text &lead)
{
    struct Progress {
        QJsonArray left;
        qsizetype deleted = 0;
        QString refusal;
    };
    const auto progress = std::make_shared<Progress>(Progress{post->note["topics"].toArray()});
    const auto next = [this, tap, post, lead, progress]() -> Step {
        if (progress->left.isEmpty()) {
            Text text = lead + QString("Deleted " + topicsCounted(progress->deleted) + u'.');
            if (!progress->refusal.isEmpty())
                text +=
                    "\n⚠️ Not all could be deleted. Give me the right Delete Messages, and try again. "
                    "Telegram "
                    "says: " +
                    Text(progress->refusal);
            m_context.posts.write(post, {text}, Priority::Reply, [tap] {});
            return {};
        }
        const Address topic{tap.at.chat, progress->left.first().toInteger()};
        return Call{"deleteForumTopic", topic.toParameters(), [this, topic, progress](const Reply &reply) {
                        progress->left.removeFirst();
                        if (!reply.isDone() && reply.status != Reply::Status::TopicGone) {
                            progress->refusal = reply.description;
                            return;
                        }
                        ++progress->deleted;
                        const QString chatId = m_context.topics.chatIn(topic);
                        m_context.topics.forget(topic);
                        if (!m_context.topics.find(chatId) || topic.chat != m_context.home.chat())
                            m_feeds.forget(chatId, topic.chat);
                    }};
    };
    m_context.scheduler.add({"delete/" + post->key, tap.at.chat, Priority::Final, next, true});
}

} // namespace cr::telegram
