#include "sources/cursor/Report.h"

#include "libs/html/Sanitiser.h"

#include <QHash>
#include <QJsonArray>

namespace cr::cursor {
namespace {

constexpr qsizetype longestHtml = 2'000'000;

template <typename Read>
auto readEach(const QJsonValue &array, Read read)
{
    QList<decltype(read(QJsonValue()))> values;
    for (const QJsonValue value : array.toArray())
        values.append(read(value));
    return values;
}

QString readString(const QJsonValue &json)
{
    return json.toString();
}

Action readAction(const QJsonValue &json)
{
    Action action{json["label"].toString()};
    for (const Action::Type type : {Action::Type::Approve, Action::Type::Always}) {
        if (json["type"].toString() == pageNameOf(type))
            action.type = type;
    }
    return action;
}

AssistantMessage readAssistant(const QJsonValue &json)
{
    const QString untrusted = json["html"].toString();
    QString safe = html::sanitise(untrusted.left(longestHtml));
    if (untrusted.size() > longestHtml)
        safe += "\n<p><em>The rest of this message is too long to show here.</em></p>";
    return {safe, readEach(json["codeBlocks"], [](const QJsonValue &block) {
                return CodeBlock{block["code"].toString(), block["language"].toString(),
                                 block["filename"].toString()};
            })};
}

Item readItem(const QJsonValue &json)
{
    const QString type = json["type"].toString();
    const QString toolCallId = json["toolCallId"].toString();
    Element element{json["id"].toString()};
    if (type == "human")
        element.content =
            HumanMessage{json["text"].toString(), readEach(json["mentions"], [](const QJsonValue &mention) {
                             return Mention{mention["name"].toString(), mention["type"].toString()};
                         })};
    else if (type == "assistant")
        element.content = readAssistant(json);
    else if (type == "command")
        element.content =
            RunCommand{toolCallId, json["description"].toString(), json["candidates"].toString(),
                       json["command"].toString(), readEach(json["answers"], readAction)};
    else
        element.content = ToolCall{toolCallId, json["loading"].toBool(), json["action"].toString(),
                                   json["details"].toString(), json["summary"].toString()};
    return {std::make_shared<const Element>(std::move(element)), type == "command" || json["asks"].toBool(),
            json["commandIsWhole"].toBool()};
}

RowPlace readPlace(const QJsonValue &json)
{
    return {json[0].isDouble() ? std::optional(json[0].toInt()) : std::nullopt,
            readEach(json[1], readString)};
}

Activity readActivity(const QJsonValue &json)
{
    if (!json.isObject())
        return {};
    const bool shimmers = json["source"].toString() == "shimmer";
    return {shimmers ? Activity::Source::Shimmer : Activity::Source::LoadingIndicator,
            json["text"].toString()};
}

Facts readFacts(const QJsonValue &json)
{
    static const QHash<QString, Facts::Status> statuses{{"missing", Facts::Status::Missing},
                                                        {"idle", Facts::Status::Idle},
                                                        {"working", Facts::Status::Working},
                                                        {"thinking", Facts::Status::Thinking},
                                                        {"waiting", Facts::Status::Waiting}};
    return {.title = json["title"].toString(),
            .status = statuses.value(json["status"].toString(), Facts::Status::Unknown),
            .canStop = json["canStop"].toBool(),
            .hasQuestion = json["hasQuestion"].toBool(),
            .hasSubagents = json["hasSubagents"].toBool(),
            .hasInput = json["hasInput"].toBool(),
            .queue = readEach(json["queue"],
                              [](const QJsonValue &item) {
                                  return QueueItem{item["id"].toString(), item["text"].toString()};
                              }),
            .activity = readActivity(json["activity"]),
            .isUnread = json["isUnread"].toBool(),
            .isVirtual = json["isVirtual"].toBool(),
            .endIsMounted = json["endIsMounted"].toBool(),
            .lastDraft = json["lastDraft"].toString()};
}

ChatChange readChange(const QJsonValue &json)
{
    ChatChange change{.key = json["key"].toString(),
                      .items = readEach(json["items"], readItem),
                      .rows = readEach(json["rows"], readPlace)};
    if (json["facts"].isObject())
        change.facts = readFacts(json["facts"]);
    if (json["keptRows"].isDouble())
        change.keptRows = json["keptRows"].toInt();
    return change;
}

} // namespace

Report Report::fromJson(const QJsonObject &json)
{
    const QJsonValue window = json["window"];
    return {readEach(window["chats"], readString), window["isHidden"].toBool(),
            window["isAgentsWindow"].toBool(), readEach(json["changes"], readChange)};
}

QString pageNameOf(Action::Type type)
{
    if (type == Action::Type::Reject)
        return "reject";
    return type == Action::Type::Approve ? QString("approve") : QString("always");
}

} // namespace cr::cursor
