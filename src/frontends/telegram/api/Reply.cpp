#include "frontends/telegram/api/Reply.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>

namespace cr::telegram {
namespace {

using Status = Reply::Status;

constexpr int usualWaitSeconds = 30;
constexpr int maxWaitSeconds = 24 * 60 * 60;

/// A 400 is told apart only by its words.
Status statusOfBadRequest(const QString &description)
{
    static const QList<std::pair<QString, Status>> phrases{
        {"is not modified", Status::Done},
        {"TOPIC_NOT_MODIFIED", Status::Done},
        {"thread not found", Status::TopicGone},
        {"TOPIC_ID_INVALID", Status::TopicGone},
        {"TOPIC_DELETED", Status::TopicGone},
        {"TOPIC_CLOSED", Status::TopicClosed},
        {"message to edit not found", Status::MessageGone},
        {"message to delete not found", Status::MessageGone},
        {"message can't be edited", Status::MessageGone},
        {"MESSAGE_ID_INVALID", Status::MessageGone},
        {"chat not found", Status::Barred},
        {"rights to send text", Status::Barred},
        {"CHAT_WRITE_FORBIDDEN", Status::Barred},
    };
    for (const auto &[phrase, status] : phrases) {
        if (description.contains(phrase, Qt::CaseInsensitive))
            return status;
    }
    return Status::Refused;
}

Status statusOfError(int code, const QString &description)
{
    switch (code) {
    case 400:
        return statusOfBadRequest(description);
    case 401:
        return Status::BadToken;
    case 403:
        return Status::Barred;
    case 409:
        return description.contains("webhook", Qt::CaseInsensitive) ? Status::Webhook : Status::Rival;
    case 429:
        return Status::Flood;
    default:
        return code >= 500 ? Status::Unanswered : Status::Refused;
    }
}

} // namespace

Reply readReply(int httpStatus, const QByteArray &body)
{
    constexpr qsizetype maxDescriptionLength = 300;
    const QJsonObject json = QJsonDocument::fromJson(body).object();
    if (!json["ok"].isBool()) {
        const QHash<int, Status> telling{{413, Status::Refused}, {429, Status::Flood}};
        return {.status = telling.value(httpStatus, Status::Unanswered),
                .description = QString("HTTP %1, and no answer of the Bot API").arg(httpStatus),
                .retryAfter = std::chrono::seconds(usualWaitSeconds)};
    }
    if (json["ok"].toBool())
        return {.result = json["result"]};

    const QString description = json["description"].toString().simplified().left(maxDescriptionLength);
    const qint64 migratedTo = json["parameters"]["migrate_to_chat_id"].toInteger();
    const int wait = json["parameters"]["retry_after"].toInt(usualWaitSeconds);
    return {.status = migratedTo != 0 ? Status::Migrated
                                      : statusOfError(json["error_code"].toInt(httpStatus), description),
            .description = description,
            .retryAfter = std::chrono::seconds(std::clamp(wait, 1, maxWaitSeconds)),
            .migratedTo = migratedTo};
}

} // namespace cr::telegram
