#pragma once

#include "frontends/telegram/api/Call.h"

namespace cr::telegram {

/// The outbox's id for a prompt from Telegram. It names the message, so that one message is never sent twice,
/// and so that the outcome finds its way back after a restart.
struct PromptId {
    qint64 bot = 0;
    Address at;
    qint64 messageId = 0;

    QString toString() const
    {
        return QString("telegram-prompt/%1/%2/%3/%4").arg(bot).arg(at.chat).arg(at.topic).arg(messageId);
    }

    static std::optional<PromptId> parse(const QString &commandId)
    {
        const QStringList fields = commandId.split(u'/');
        if (fields.size() != 5 || fields[0] != "telegram-prompt")
            return std::nullopt;
        return PromptId{
            fields[1].toLongLong(), {fields[2].toLongLong(), fields[3].toLongLong()}, fields[4].toLongLong()};
    }
};

} // namespace cr::telegram
