#include "frontends/telegram/in/Replies.h"

#include "frontends/telegram/out/Posts.h"
#include "frontends/telegram/out/Topics.h"
#include "frontends/telegram/text/Render.h"
#include "frontends/telegram/text/Split.h"

namespace cr::telegram {
namespace {

QJsonObject answering(const Update &update)
{
    QJsonObject parameters = update.at.toParameters();
    parameters.insert("disable_notification", true);
    if (update.messageId != 0)
        parameters.insert("reply_parameters", QJsonObject{{"message_id", update.messageId},
                                                          {"allow_sending_without_reply", true}});
    return parameters;
}

} // namespace

void Replies::send(const Update &update, Content content, const QString &chatId, const QJsonObject &note)
{
    const PostPtr post = m_context.posts.open({"reply/" + QString::number(update.id), chatId, update.at});
    post->note = note;
    content.replyTo = update.messageId;
    write(update, post, content);
}

void Replies::fail(const Update &update, const QString &reason, const QString &chatId)
{
    write(update, m_context.posts.open({"failure/" + QString::number(update.id), chatId, update.at}),
          {.text = "⚠️ " + Text(reason), .isLoud = true, .replyTo = update.messageId});
}

void Replies::rewrite(const Update &tap, const PostPtr &post, Content content)
{
    content.isDispensable = true;
    write(tap, post, content);
}

void Replies::attach(const Update &update, const QString &chatId, const QString &method, Upload file,
                     const QString &caption)
{
    constexpr qsizetype maxCaptionLength = 1'000;
    QJsonObject parameters = answering(update);
    parameters.insert("caption", cutTo(m_context.topics.nameOf(chatId) + ". " + caption, maxCaptionLength));
    const auto done = [this, update, chatId](const Reply &reply) {
        // It is on record, so that a reply to it finds its chat.
        if (reply.isDone())
            m_context.posts.save(m_context.posts.open({.key = "file/" + QString::number(update.id),
                                                       .chatId = chatId,
                                                       .at = update.at,
                                                       .parts = {{reply.result["message_id"].toInteger()}}}));
        else
            fail(update, "Telegram did not take the file. It says: " + reply.description);
    };
    m_context.scheduler.add(jobOf("file/" + QString::number(update.id), Priority::Reply,
                                  {method, parameters, done, std::move(file)}));
}

void Replies::toast(const Update &tap, const QString &text, bool needsReading)
{
    constexpr qsizetype maxToastLength = 190;
    QJsonObject parameters{{"callback_query_id", tap.tapId}};
    if (!text.isEmpty()) {
        parameters.insert("text", cutTo(text, maxToastLength));
        parameters.insert("show_alert", needsReading);
    }
    m_context.api.send({"answerCallbackQuery", parameters});
}

void Replies::hint(const Update &update, const Text &text)
{
    constexpr int repeatAfterSeconds = 60;
    const QDateTime now = m_context.clock();
    m_hintedAt.removeIf([&now](QHash<QString, QDateTime>::iterator hinted) {
        return qAbs(hinted->secsTo(now)) >= repeatAfterSeconds;
    });
    const QString place = QString("hint/%1/%2/").arg(update.at.chat).arg(update.at.topic);
    const QString key = place + digestOf(text.plain());
    if (!update.at.isPrivate() && m_hintedAt.contains(key))
        return;
    m_hintedAt.insert(key, now);

    QJsonObject parameters = answering(update);
    parameters.insert("text", toMessages(text).value(0));
    parameters.insert("parse_mode", "HTML");
    parameters.insert("link_preview_options", QJsonObject{{"is_disabled", true}});
    Job job = jobOf(key, Priority::Stream, {"sendMessage", parameters});
    job.isForAnyone = true;
    m_context.scheduler.add(job);
}

void Replies::write(const Update &update, const PostPtr &post, const Content &content)
{
    m_context.posts.write(post, content, Priority::Reply, [ticket = update.ticket] {});
}

} // namespace cr::telegram
