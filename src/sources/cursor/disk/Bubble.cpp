#include "sources/cursor/disk/Bubble.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace cr::cursor {
namespace {

constexpr int humanBubbleType = 1;

QJsonObject argumentsIn(const QJsonValue &stored)
{
    return stored.isString() ? QJsonDocument::fromJson(stored.toString().toUtf8()).object()
                             : stored.toObject();
}

ChatEntry toolCallIn(const QJsonObject &tool)
{
    const QString name = tool["name"].toString();
    ChatEntry call = ChatEntry::toolCall(name, argumentsIn(tool["params"]));
    if (call.details.isEmpty() && call.output.isEmpty())
        call = ChatEntry::toolCall(name, argumentsIn(tool["rawArgs"]));
    call.toolCallId = tool["toolCallId"].toString();
    if (tool["userDecision"] == "rejected")
        call.outcome = ToolCall::Outcome::Skipped;
    else if (tool["status"] == "error")
        call.outcome = ToolCall::Outcome::Failed;
    else if (tool["status"] == "completed" && tool.contains("result"))
        call.takeResult(tool["result"]);
    return call;
}

} // namespace

std::optional<ChatEntry> messageFromBubble(const BubbleHeader &header, const KeyValueFile::Value &value)
{
    if (value.bytes.isEmpty() && !value.isTooLarge)
        return std::nullopt;

    const QJsonDocument document = QJsonDocument::fromJson(value.bytes);
    const QJsonObject bubble = document.object();
    const bool isHuman = bubble["type"].toInt(header.type) == humanBubbleType;
    ChatEntry message = ChatEntry::said(isHuman ? ChatEntry::Kind::Human : ChatEntry::Kind::Assistant,
                                        bubble["text"].toString());
    const QJsonObject tool = bubble["toolFormerData"].toObject();
    // A gap would pass for the whole story.
    if (!document.isObject())
        message.text = value.isTooLarge
                           ? QString("(This message is too large to show here; see it in Cursor.)")
                           : QString("(This message cannot be read here; see it in Cursor.)");
    else if (tool.contains("name") || tool.contains("toolCallId"))
        message = toolCallIn(tool);
    else if (message.text.trimmed().isEmpty())
        return std::nullopt;
    message.id = header.id;
    return message;
}

} // namespace cr::cursor
