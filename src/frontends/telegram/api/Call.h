#pragma once

#include "frontends/telegram/api/Reply.h"

#include <QJsonObject>

#include <functional>
#include <optional>

namespace cr::telegram {

struct Upload {
    QString field;
    QString fileName; ///< Our own words: it goes into a header.
    QString mimeType;
    QByteArray bytes;
};

/// One call of the Bot API.
struct Call {
    QString method;
    QJsonObject parameters;
    std::function<void(const Reply &)> done; ///< Optional.
    std::optional<Upload> upload;
};

/// A Telegram chat, and a topic in it. Topic 0 is General, or the chat itself.
struct Address {
    qint64 chat = 0;
    qint64 topic = 0;

    bool isPrivate() const { return chat > 0; }
    bool operator==(const Address &) const = default;

    QJsonObject toParameters() const
    {
        QJsonObject parameters{{"chat_id", chat}};
        if (topic != 0)
            parameters.insert("message_thread_id", topic);
        return parameters;
    }
};

/// Whatever makes calls.
class Caller
{
public:
    virtual ~Caller() = default;

    /// `call.done` follows once, and never before this returns, unless the caller is destroyed first.
    virtual void send(Call call) = 0;
};

} // namespace cr::telegram
