#pragma once

#include "model/Command.h"

#include <QJsonArray>
#include <QJsonObject>

#include <functional>

namespace cr::ops {

/// What became of a call.
struct Response : Outcome {
    Response(const Outcome &outcome = done()) : Outcome(outcome) {}
    Response(const Error &error) : Outcome(failed(error)) {}
    Response(const Result<> &result) : Outcome(result ? done() : failed(result.error())) {}
    Response(const QJsonObject &object) : Outcome(done()), data(object) {}
    Response(const QJsonArray &array) : Outcome(done()), data(array) {}

    /// Adds what the event log says about a change.
    Response loggedAs(const QString &detail, const QString &chatId = {}) const
    {
        Response logged = *this;
        logged.eventDetail = detail;
        logged.eventChatId = chatId;
        return logged;
    }

    QJsonValue data; ///< Null if there is nothing to give.
    QString eventDetail;
    QString eventChatId;
};

using Reply = std::function<void(const Response &)>;

/// The converted value, or the error.
template <typename Value, typename Convert>
Response respond(const Result<Value> &result, Convert convert)
{
    return result ? Response(convert(*result)) : Response(result.error());
}

/// A callback for a service, which replies with the converted value or with the error.
template <typename Convert>
auto replyWith(const Reply &reply, Convert convert)
{
    return [reply, convert](const auto &result) { reply(respond(result, convert)); };
}

/// Converts a text into an object with that one field.
inline auto asField(const QString &name)
{
    return [name](const QString &text) { return QJsonObject{{name, text}}; };
}

/// Converts a sentence into `{message}`, and logs it.
inline Response asLoggedMessage(const QString &sentence)
{
    return Response(QJsonObject{{"message", sentence}}).loggedAs(sentence);
}

} // namespace cr::ops
