#pragma once

#include "frontends/telegram/api/Call.h"
#include "frontends/telegram/api/Message.h"

#include <memory>

namespace cr::telegram {

struct Sender {
    qint64 id = 0;
    QString name;
    /// False for a bot, a channel and an anonymous admin, whose ids are shared with strangers.
    bool isPerson = false;
};

/// Something that happened in Telegram.
struct Update {
    enum class Kind {
        Ignored,
        Text, ///< Perhaps with a picture.
        Command,
        Unsupported, ///< A voice message, a sticker, a file that is no picture.
        Edit,
        Tap,
        Migration,
        TopicMade,   ///< By the bot itself.
        BotAdmitted, ///< Added to a chat, unblocked, or given other rights.
        BotRemoved,  ///< Or blocked.
        MembersChanged,
    };

    qint64 id = 0;
    Kind kind = Kind::Ignored;
    Sender from;
    Address at;
    qint64 messageId = 0; ///< For a tap, the message with the button.
    QString text;         ///< For a command, what follows it; for a tap, the button's data.
    QString command;      ///< In lower case, without the slash.
    QString tapId;
    QList<Message> messages; ///< One, until a Joiner has added those that came with it.
    bool isJoined = false;   ///< No more can be added.
    Reference reference;
    qint64 repliesTo = 0;
    bool repliesToBot = false;
    qint64 migratedTo = 0;
    QList<qint64> newcomers;
    QDateTime writtenAt; ///< By our clock.

    /// While a copy of this lives the update is unfinished, and would come again after a crash.
    std::shared_ptr<void> ticket;

    /// Text, or a command that takes a prompt.
    bool isPrompt() const;
};

/// The bot, as getMe describes it.
struct Identity {
    qint64 id = 0;
    QString username;
    bool hasPrivateTopics = false;
};

Identity readIdentity(const QJsonValue &me);
/// Of a ChatMember.
bool isInChat(const QJsonValue &member);
/// Leaves `writtenAt` as Telegram's clock has it.
Update readUpdate(const QJsonValue &json, const Identity &bot);

} // namespace cr::telegram
