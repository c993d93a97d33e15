#include "libs/llm/CompletionRequest.h"

#include <QJsonObject>

namespace cr::llm {

QJsonObject toJson(const Message &message)
{
    QJsonObject json{{"role", message.role}, {"content", message.text}};
    QJsonArray calls;
    for (const ToolRequest &call : message.calls)
        calls.append(
            QJsonObject{{"id", call.id},
                        {"type", "function"},
                        {"function", QJsonObject{{"name", call.name}, {"arguments", call.arguments}}}});
    if (!calls.isEmpty())
        json.insert("tool_calls", calls);
    if (!message.callId.isEmpty())
        json.insert("tool_call_id", message.callId);
    return json;
}

Message messageFrom(const QJsonValue &json)
{
    Message message{json["role"].toString(), json["content"].toString(), {}, json["tool_call_id"].toString()};
    for (const QJsonValue call : json["tool_calls"].toArray())
        message.calls.append({call["id"].toString(), call["function"]["name"].toString(),
                              call["function"]["arguments"].toString()});
    return message;
}

} // namespace cr::llm
