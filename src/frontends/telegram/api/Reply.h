#pragma once

#include <QDateTime>
#include <QJsonValue>

#include <chrono>

namespace cr::telegram {

/// How a call to the Bot API ended.
struct Reply {
    enum class Status {
        Done,
        // These may pass, so the call is worth making again.
        Unreachable, ///< It never left.
        Unanswered,  ///< A server's error, something that is not the Bot API, or silence. It may have worked.
        Flood,
        Migrated,
        Barred, ///< The bot may not write in that chat.
        BadToken,
        // These will not.
        Rival, ///< Another program polls for this bot.
        Webhook,
        TopicGone,
        TopicClosed,
        MessageGone,
        Refused,
    };

    Status status = Status::Done;
    QJsonValue result;
    QString description; ///< Telegram's words, or the network's. Never holds the token.
    std::chrono::seconds retryAfter{0};
    qint64 migratedTo = 0;
    QDateTime serverTime; ///< May be invalid.

    bool isDone() const { return status == Status::Done; }
    bool isLost() const { return status == Status::Unreachable || status == Status::Unanswered; }
    bool mayPass() const { return !isDone() && status < Status::Rival; }
};

/// Reads a body that came with that HTTP status.
Reply readReply(int httpStatus, const QByteArray &body);

} // namespace cr::telegram
