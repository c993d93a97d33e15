#include "frontends/telegram/api/Update.h"

#include <QJsonArray>
#include <QRegularExpression>

#include <algorithm>

namespace cr::telegram {
namespace {

using Kind = Update::Kind;

Sender readSender(const QJsonValue &user)
{
    // Anonymous admins, posts made as a channel, and posts that come from a linked channel.
    static const QList<qint64> sharedIds{1'087'968'824, 136'817'688, 777'000};
    const qint64 id = user["id"].toInteger();
    const QString username = user["username"].toString();
    return {id, user["first_name"].toString() + (username.isEmpty() ? QString() : " (@" + username + u')'),
            id > 0 && !user["is_bot"].toBool() && !sharedIds.contains(id)};
}

/// Chains of replies have thread ids too.
Address addressOf(const QJsonValue &message)
{
    return {message["chat"]["id"].toInteger(),
            message["is_topic_message"].toBool() ? message["message_thread_id"].toInteger() : 0};
}

std::optional<Picture> readPicture(const QJsonValue &message)
{
    static const QStringList types{"image/png", "image/jpeg", "image/gif", "image/webp"};
    const QJsonArray sizes = message["photo"].toArray();
    const QJsonValue file = sizes.isEmpty() ? message["document"] : sizes.last();
    const QString type = sizes.isEmpty() ? file["mime_type"].toString() : QString("image/jpeg");
    if (!types.contains(type))
        return std::nullopt;
    return Picture{file["file_id"].toString(), type, file["file_size"].toInteger()};
}

bool hasOtherContent(const QJsonValue &message)
{
    static const QStringList fields{"animation", "audio", "checklist",  "contact", "dice",
                                    "document",  "game",  "location",   "poll",    "rich_message",
                                    "sticker",   "story", "video_note", "video",   "voice"};
    return std::ranges::any_of(fields,
                               [&message](const QString &field) { return message[field].isObject(); });
}

void readCommand(Update &update, const Identity &bot)
{
    // A path such as /src/main.js is no command.
    static const QRegularExpression pattern(R"(\A/([A-Za-z0-9_]{1,32})(?:@([A-Za-z0-9_]+))?(?:\s+|\z))");
    const QRegularExpressionMatch match = pattern.match(update.text);
    if (!match.hasMatch())
        return;
    const QString addressee = match.captured(2);
    const bool isOurs = addressee.isEmpty() || addressee.compare(bot.username, Qt::CaseInsensitive) == 0;
    update.kind = isOurs ? Kind::Command : Kind::Ignored;
    update.command = match.captured(1).toLower();
    update.text = update.text.mid(match.capturedEnd()).trimmed();
}

Update readMessage(const QJsonValue &message, const Identity &bot)
{
    Update update{.from = readSender(message["from"]),
                  .at = addressOf(message),
                  .messageId = message["message_id"].toInteger(),
                  .text = message["text"].toString(message["caption"].toString()),
                  .picture = readPicture(message),
                  .album = message["media_group_id"].toString(),
                  .migratedTo = message["migrate_to_chat_id"].toInteger(),
                  .writtenAt = QDateTime::fromSecsSinceEpoch(message["date"].toInteger())};
    update.from.isPerson = update.from.isPerson && !message["sender_chat"].isObject();
    // Every message in a topic "replies" to the topic's creation.
    const QJsonValue repliedTo = message["reply_to_message"];
    if (!repliedTo["forum_topic_created"].isObject() &&
        repliedTo["message_id"].toInteger() != update.at.topic) {
        update.repliesTo = repliedTo["message_id"].toInteger();
        update.repliesToBot = repliedTo["from"]["id"].toInteger() == bot.id;
    }

    if (update.migratedTo != 0)
        update.kind = Kind::Migration;
    else if (message["forum_topic_created"].isObject() && update.from.id == bot.id)
        update.kind = Kind::TopicMade;
    else if (update.picture || message["text"].isString())
        update.kind = Kind::Text;
    else if (hasOtherContent(message))
        update.kind = Kind::Unsupported;
    // Someone else's words never command.
    if (update.kind == Kind::Text && !message["forward_origin"].isObject())
        readCommand(update, bot);
    return update;
}

} // namespace

Identity readIdentity(const QJsonValue &me)
{
    return {me["id"].toInteger(), me["username"].toString(), me["has_topics_enabled"].toBool()};
}

Update readUpdate(const QJsonValue &json, const Identity &bot)
{
    Update update;
    if (const QJsonValue tap = json["callback_query"]; tap.isObject()) {
        update = {.kind = Kind::Tap,
                  .from = readSender(tap["from"]),
                  .at = addressOf(tap["message"]),
                  .messageId = tap["message"]["message_id"].toInteger(),
                  .text = tap["data"].toString(),
                  .tapId = tap["id"].toString()};
    } else if (const QJsonValue membership = json["my_chat_member"]; membership.isObject()) {
        const QString status = membership["new_chat_member"]["status"].toString();
        update = {.kind = status == "kicked" || status == "left" ? Kind::BotRemoved : Kind::BotAdmitted,
                  .at = addressOf(membership)};
    } else if (json["message"].isObject()) {
        update = readMessage(json["message"], bot);
    } else if (json["edited_message"].isObject()) {
        update = readMessage(json["edited_message"], bot);
        update.kind = update.kind == Kind::Text || update.kind == Kind::Command ? Kind::Edit : Kind::Ignored;
    }
    update.id = json["update_id"].toInteger();
    return update;
}

} // namespace cr::telegram
