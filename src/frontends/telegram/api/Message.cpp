#include "frontends/telegram/api/Message.h"

#include <QJsonArray>

#include <algorithm>

namespace cr::telegram {
namespace {

/// Apps cut a text of over 4,096 characters at a line or a word in its second half, and Telegram trims each
/// part.
constexpr qsizetype shortestCutPart = 2'000;
constexpr qsizetype shortestCutText = 4'000;
constexpr qint64 partsComeWithinSeconds = 5;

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

Words readWords(const QJsonValue &message)
{
    const bool isText = message["text"].isString();
    Words words{(isText ? message["text"] : message["caption"]).toString()};
    for (const QJsonValue entity : (isText ? message["entities"] : message["caption_entities"]).toArray()) {
        const qsizetype start = entity["offset"].toInt();
        words.entities.append({entity["type"].toString(), start, start + entity["length"].toInt(),
                               entity["url"].toString(entity["language"].toString())});
    }
    return words.slice(0, words.text.size());
}

QString nameOfOrigin(const QJsonValue &origin)
{
    const QJsonValue user = origin["sender_user"];
    const QString name =
        QStringList{user["first_name"].toString(), user["last_name"].toString(),
                    origin["sender_user_name"].toString(), origin["sender_chat"]["title"].toString(),
                    origin["chat"]["title"].toString()}
            .join(u' ')
            .simplified();
    return name.isEmpty() && origin.isObject() ? QString("someone") : name;
}

} // namespace

Words Words::slice(qsizetype start, qsizetype end) const
{
    Words part{text.mid(start, end - start)};
    for (Entity entity : entities) {
        entity.start = std::max<qsizetype>(entity.start - start, 0);
        entity.end = std::min(entity.end - start, part.text.size());
        if (entity.start < entity.end)
            part.entities.append(entity);
    }
    return part;
}

void Words::append(const QString &separator, const Words &rest)
{
    const qsizetype shift = text.size() + separator.size();
    for (const Entity &entity : rest.entities) {
        const auto firstHalf = std::ranges::find_if(entities, [&](const Entity &one) {
            return entity.start == 0 && one.end == text.size() && one.type == entity.type &&
                   one.argument == entity.argument;
        });
        if (firstHalf == entities.end())
            entities.append({entity.type, entity.start + shift, entity.end + shift, entity.argument});
        else
            firstHalf->end = entity.end + shift;
    }
    text += separator + rest.text;
}

Message readMessage(const QJsonValue &json)
{
    return {json["message_id"].toInteger(),
            json["date"].toInteger(),
            readWords(json),
            readPicture(json),
            json["media_group_id"].toString(),
            nameOfOrigin(json["forward_origin"])};
}

Reference readReference(const QJsonValue &json, qint64 botId)
{
    // One in another chat comes without its text, which is then in the quote.
    const QJsonValue original =
        json["external_reply"].isObject() ? json["external_reply"] : json["reply_to_message"];
    const Words whole = readWords(original);
    Reference reference{.picture = readPicture(original), .isQuote = json["quote"].isObject()};
    if (reference.isQuote) {
        // A quote comes without links and code, which the original still has.
        const Words quote = readWords(json["quote"]);
        const qsizetype position = json["quote"]["position"].toInt();
        const qsizetype start = whole.text.mid(position, quote.text.size()) == quote.text
                                    ? position
                                    : whole.text.indexOf(quote.text);
        reference.words = start < 0 ? quote : whole.slice(start, start + quote.text.size());
    } else if (original["from"]["id"].toInteger() != botId) {
        reference.words = whole;
    }
    return reference;
}

bool mayBeCut(const Message &message)
{
    return message.words.text.size() >= shortestCutPart;
}

bool isCutBetween(const Message &message, const Message &next)
{
    return mayBeCut(message) && !next.picture && message.forwardedFrom == next.forwardedFrom &&
           message.words.text.size() + next.words.text.size() >= shortestCutText &&
           qAbs(next.date - message.date) <= partsComeWithinSeconds;
}

} // namespace cr::telegram
