#include "frontends/web/CommandParser.h"

#include <QHash>

namespace cr::web {
namespace {

constexpr qsizetype longestId = 128;
constexpr qsizetype longestReference = 1'000;

Result<QString> readText(const QJsonObject &payload, const QString &field)
{
    if (!payload[field].isString())
        return Error{code::badRequest, QString("The command needs \"%1\", as a string.").arg(field)};
    return payload[field].toString();
}

Result<Command> readAnswer(Command command, const QJsonObject &payload, Answer::Intent intent)
{
    const auto handle = readText(payload, "selectorPath");
    const auto requestId = readOptionalText(payload, "approvalId");
    if (!handle || !requestId)
        return (handle ? requestId : handle).error();
    command.what = Answer{*handle, intent, *requestId};
    return command;
}

} // namespace

Result<QString> readCommandId(const QJsonValue &payload)
{
    const QString id = payload["commandId"].toString();
    if (id.isEmpty() || id.size() > longestId || !id.isValidUtf16() || id.contains(QChar::Null))
        return Error{code::badRequest, "The command needs a \"commandId\": a string of 1 to 128 characters."};
    return id;
}

Result<Command> readCommand(const QString &event, const QJsonObject &payload, const QString &shownChatId)
{
    static const QHash<QString, Answer::Intent> intents{{"command:approve", Answer::Intent::Approve},
                                                        {"command:reject", Answer::Intent::Reject},
                                                        {"command:click_action", Answer::Intent::Any}};
    const auto chatId = readOptionalText(payload, "chatId");
    if (!chatId)
        return chatId.error();
    if (intents.contains(event))
        return readAnswer({.chatId = *chatId}, payload, intents.value(event));

    Command command{.chatId = chatId->isEmpty() ? shownChatId : *chatId};
    if (event == "command:stop") {
        command.what = StopAgent{};
    } else if (event == "command:send_message") {
        const auto text = readText(payload, "text");
        if (!text)
            return text.error();
        command.what = SendPrompt{*text};
    } else if (event == "command:discard") {
        const auto promptId = readText(payload, "promptId");
        if (!promptId)
            return promptId.error();
        command.what = DiscardPrompt{*promptId};
    } else {
        return Error{code::unsupported,
                     "This version of CursorRemote does not have that command. Do it in Cursor."};
    }
    return command;
}

Result<QString> readOptionalText(const QJsonObject &payload, const QString &field)
{
    // A target of the wrong type must not fall back to the default one.
    const QJsonValue value = payload[field];
    if (value.isUndefined() || value.isNull() ||
        (value.isString() && value.toString().size() <= longestReference))
        return value.toString();
    return Error{code::badRequest, QString("\"%1\" must be an id from the state, as a string.").arg(field)};
}

} // namespace cr::web
