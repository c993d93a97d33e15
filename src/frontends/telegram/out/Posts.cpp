#include "frontends/telegram/out/Posts.h"

#include "frontends/telegram/out/Home.h"
#include "frontends/telegram/out/Topics.h"
#include "frontends/telegram/text/Split.h"
#include "libs/text/Prose.h"

#include <QJsonDocument>

namespace cr::telegram {
namespace {

/// A message that is refused is tried once more without its markup.
constexpr int refusalsUntilLost = 2;

QJsonObject messageOf(const QString &html, const Keyboard &keyboard)
{
    QJsonObject message{
        {"text", html}, {"parse_mode", "HTML"}, {"link_preview_options", QJsonObject{{"is_disabled", true}}}};
    if (!keyboard.isEmpty())
        message.insert("reply_markup", toMarkup(keyboard));
    return message;
}

} // namespace

Posts::Posts(const Context &context) : PostStore(context.database), m_context(context)
{
    connect(&context.hub.roster, &Roster::merged, this, [this](const QString &from, const QString &to) {
        for (const PostPtr &post : withPrefix({})) {
            if (post->chatId == from) {
                post->chatId = to;
                save(post);
            }
        }
    });
}

Step Posts::step(const PostPtr &post, const Content &content)
{
    if (post->at.chat == 0) {
        if (content.text.isEmpty() || content.isDispensable)
            return {};
        const auto place = m_context.topics.placeOf(post->chatId);
        if (const auto *first = std::get_if<Step>(&place))
            return *first;
        post->at = std::get<Address>(place);
    }
    if (m_closedTopics.contains(post->at))
        return reopening(post);

    const QStringList texts = toMessages(withHeading(*post, content));
    bool isWhole = true;
    for (qsizetype index = 0; index < texts.size(); ++index) {
        const bool hasButtons = index == texts.size() - 1 && isWhole;
        const QJsonObject message = messageOf(texts[index], hasButtons ? content.keyboard : Keyboard());
        const QString digest =
            digestOf(QString::fromUtf8(QJsonDocument(message).toJson(QJsonDocument::Compact)));
        const Post::Part part = post->parts.value(index);
        if (part.digest != digest)
            return writing(post, index, digest, message, content);
        isWhole = isWhole && part.messageId != 0 && part.refusals < refusalsUntilLost;
    }
    while (post->parts.size() > texts.size() && post->parts.last().messageId == 0)
        post->parts.removeLast();
    if (post->parts.size() <= texts.size())
        return {};
    return Call{"deleteMessage", {{"message_id", post->parts.last().messageId}}, [this, post](const Reply &) {
                    if (!post->parts.isEmpty())
                        post->parts.removeLast();
                    save(post);
                }};
}

void Posts::write(const PostPtr &post, const Content &content, Priority priority,
                  const std::function<void()> &then)
{
    const qint64 chat = post->at.chat != 0 ? post->at.chat : m_context.home.chat();
    m_context.scheduler.add({post->key, chat, priority,
                             [this, post, content, chat, then] {
                                 const bool hasNoPlace = post->at.chat == 0 && chat != m_context.home.chat();
                                 Step next = hasNoPlace ? Step() : step(post, content);
                                 if (then && std::holds_alternative<Finished>(next))
                                     then();
                                 return next;
                             },
                             false, content.isForAnyone});
}

void Posts::follow(qint64 migratedFrom, qint64 migratedTo)
{
    const QList<PostPtr> all = withPrefix({});
    forgetIf([migratedFrom](const Post &post) { return post.at.chat == migratedFrom; });
    for (const PostPtr &post : all) {
        if (post->at.chat == migratedFrom) {
            post->at = post->followsChat ? Address() : Address{migratedTo};
            post->parts.clear();
        }
    }
}

Text Posts::withHeading(const Post &post, const Content &content) const
{
    if (post.chatId.isEmpty() || content.namesItsChat || content.text.isEmpty() ||
        m_context.topics.chatIn(post.at) == post.chatId)
        return content.text;
    return Text::bold(m_context.topics.nameOf(post.chatId)) + "\n" + content.text;
}

Call Posts::writing(const PostPtr &post, qsizetype index, const QString &digest, QJsonObject message,
                    const Content &content)
{
    const Post::Part part = post->parts.value(index);
    if (part.refusals == 1) {
        message.remove("parse_mode");
        message.insert("text", proseText(message["text"].toString()));
    }
    const auto done = [this, post, index, digest, isDispensable = content.isDispensable](const Reply &reply) {
        noteReply(post, index, digest, isDispensable, reply);
    };
    if (part.messageId != 0) {
        message.insert("message_id", part.messageId);
        return {"editMessageText", message, done};
    }

    if (post->at.topic != 0)
        message.insert("message_thread_id", post->at.topic);
    message.insert("disable_notification", !content.isLoud || index > 0);
    if (content.replyTo != 0 && index == 0)
        message.insert("reply_parameters",
                       QJsonObject{{"message_id", content.replyTo}, {"allow_sending_without_reply", true}});
    if (content.asksForReply)
        message.insert("reply_markup", QJsonObject{{"force_reply", true}});
    return {"sendMessage", message, done};
}

void Posts::noteReply(const PostPtr &post, qsizetype index, const QString &digest, bool isDispensable,
                      const Reply &reply)
{
    using enum Reply::Status;
    if (reply.status == TopicGone && post->at.topic != 0) {
        loseTopic(post);
        return;
    }
    if (reply.status == TopicClosed && post->at.topic != 0) {
        m_closedTopics.append(post->at);
        return;
    }
    if (index > post->parts.size())
        return; // Its topic went while this was under way.
    if (index == post->parts.size())
        post->parts.append(Post::Part());

    Post::Part &part = post->parts[index];
    if (reply.isDone()) {
        if (part.messageId == 0)
            m_newest.insert(placeKey(post->at), post->key);
        part = {part.messageId != 0 ? part.messageId : reply.result["message_id"].toInteger(), digest};
    } else if (reply.status == MessageGone && part.messageId != 0) {
        part = {0, isDispensable ? digest : QString()};
    } else if (++part.refusals >= refusalsUntilLost) {
        part.digest = digest;
    }
    if (reply.status == TopicClosed)
        m_context.scheduler.setBarred(post->at.chat, "the General topic is closed");
    save(post);
}

Call Posts::reopening(const PostPtr &post)
{
    return {"reopenForumTopic", post->at.toParameters(), [this, post, topic = post->at](const Reply &reply) {
                m_closedTopics.removeAll(topic);
                if (!reply.isDone() && post->at == topic)
                    loseTopic(post);
            }};
}

void Posts::loseTopic(const PostPtr &post)
{
    const Address topic = post->at;
    post->at = post->followsChat ? Address() : Address{topic.chat};
    post->parts.clear();
    m_context.topics.lose(topic);
}

} // namespace cr::telegram
