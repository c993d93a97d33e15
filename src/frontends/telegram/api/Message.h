#pragma once

#include <QJsonValue>
#include <QList>

#include <optional>

// What a user's message carries.
namespace cr::telegram {

struct Picture {
    QString fileId;
    QString mimeType;
    qint64 size = 0;
};

/// A text or a caption. Telegram's apps take markup out of what is typed, and send it beside the text.
struct Words {
    struct Entity {
        QString type;
        qsizetype start = 0;
        qsizetype end = 0;
        QString argument; ///< A link's address, or a block's language.
    };

    QString text;
    QList<Entity> entities; ///< All within the text.

    Words slice(qsizetype start, qsizetype end) const;
    /// An entity that was cut between the two becomes one again.
    void append(const QString &separator, const Words &rest);
};

struct Message {
    qint64 id = 0;
    qint64 date = 0; ///< In seconds, by Telegram's clock.
    Words words;
    std::optional<Picture> picture;
    QString album;
    QString forwardedFrom; ///< Empty unless it is forwarded.
};

/// What a message replies to.
struct Reference {
    Words words;
    std::optional<Picture> picture;
    bool isQuote = false; ///< The user has picked these words out of it.
};

Message readMessage(const QJsonValue &json);
/// Of the bot's own messages, which the agent has written, only a quote or a picture counts.
Reference readReference(const QJsonValue &json, qint64 botId);

/// Whether an app may have cut a longer text after this message.
bool mayBeCut(const Message &message);
/// Whether it has, and `next` goes on with it. Telegram does not say so, but lengths and times tell.
bool isCutBetween(const Message &message, const Message &next);

} // namespace cr::telegram
