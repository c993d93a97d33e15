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

Update readMessageUpdate(const QJsonValue &message, const Identity &bot)
{
    const Message content = readMessage(message);
    Update update{.from = readSender(message["from"]),
                  .at = addressOf(message),
                  .messageId = message["message_id"].toInteger(),
                  .text = content.words.text,
                  .messages = {content},
                  .reference = readReference(message, bot.id),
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

    for (const QJsonValue user : message["new_chat_members"].toArray())
        update.newcomers.append(user["id"].toInteger());

    if (update.migratedTo != 0)
        update.kind = Kind::Migration;
    else if (message["forum_topic_created"].isObject() && update.from.id == bot.id)
        update.kind = Kind::TopicMade;
    else if (!update.newcomers.isEmpty() || message["left_chat_member"].isObject())
        update.kind = Kind::MembersChanged;
    else if (content.picture || message["text"].isString())
        update.kind = Kind::Text;
    else if (hasOtherContent(message))
        update.kind = Kind::Unsupported;
    // Someone else's words never command.
    if (update.kind == Kind::Text && !message["forward_origin"].isObject())
        readCommand(update, bot);
    return update;
}

} // namespace

bool Update::isPrompt() const
{
    static const QStringList commands{"new", "ask", "plan", "agent", "tangent"};
    return kind == Kind::Text || (kind == Kind::Command && commands.contains(command));
}

bool isInChat(const QJsonValue &member)
{
    static const QStringList statuses{"creator", "administrator", "member"};
    return statuses.contains(member["status"].toString()) || member["is_member"].toBool();
}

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
    } else if (const QJsonValue change = json["chat_member"]; change.isObject()) {
        update = {.kind = Kind::MembersChanged, .at = addressOf(change)};
        if (isInChat(change["new_chat_member"]) && !isInChat(change["old_chat_member"]))
            update.newcomers.append(change["new_chat_member"]["user"]["id"].toInteger());
    } else if (json["message"].isObject()) {
        update = readMessageUpdate(json["message"], bot);
    } else if (json["edited_message"].isObject()) {
        update = readMessageUpdate(json["edited_message"], bot);
        update.kind = update.kind == Kind::Text || update.kind == Kind::Command ? Kind::Edit : Kind::Ignored;
    }
    update.id = json["update_id"].toInteger();
    return update;
}

} // namespace cr::telegram
