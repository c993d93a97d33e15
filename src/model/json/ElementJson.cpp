#include "model/json/Json.h"

#include "libs/text/Prose.h"

namespace cr {
namespace {

QJsonObject contentToJson(const HumanMessage &message)
{
    QJsonArray mentions;
    for (const Mention &mention : message.mentions)
        mentions.append(QJsonObject{{"name", mention.name}, {"mentionType", mention.type}});
    QJsonObject json{{"type", "human"}, {"text", message.text}, {"mentions", mentions}};
    if (message.images > 0)
        json.insert("images", message.images);
    return json;
}

QJsonObject contentToJson(const AssistantMessage &message)
{
    return {{"type", "assistant"},
            {"html", message.html},
            {"text", proseText(message.html)},
            {"codeBlocks", toJsonArray(message.codeBlocks)}};
}

QJsonObject contentToJson(const ToolCall &call)
{
    QJsonObject json{{"type", "tool"},
                     {"toolCallId", call.toolCallId},
                     {"status", call.loading ? QString("loading") : QString("completed")},
                     {"action", call.action},
                     {"details", call.details}};
    insertUnlessEmpty(json, "summaryText", call.summary);
    insertUnlessEmpty(json, "filename", call.filename);
    if (call.additions)
        json.insert("additions", *call.additions);
    if (call.deletions)
        json.insert("deletions", *call.deletions);
    if (call.diff)
        json.insert("diffBlock", toJson(*call.diff));
    insertUnlessEmpty(json, "outcome",
                      QStringList{{}, "ran", "failed", "skipped"}.at(static_cast<int>(call.outcome)));
    return json;
}

QJsonObject contentToJson(const RunCommand &card)
{
    return {{"type", "run_command"},           {"toolCallId", card.toolCallId},
            {"description", card.description}, {"candidates", card.candidates},
            {"command", card.command},         {"actions", QJsonArray()}};
}

QJsonObject contentToJson(const Thought &thought)
{
    const QString lead = "for ";
    const QString duration =
        thought.details.startsWith(lead) ? thought.details.mid(lead.size()) : QString("");
    return {{"type", "thought"},
            {"duration", duration},
            {"action", thought.action},
            {"details", thought.details}};
}

QJsonObject contentToJson(const Plan &plan)
{
    QJsonObject json{{"type", "plan"},
                     {"label", plan.label},
                     {"title", plan.title},
                     {"todosCompleted", plan.todosCompleted},
                     {"todosTotal", plan.todosTotal}};
    insertUnlessEmpty(json, "description", plan.description);
    insertUnlessEmpty(json, "model", plan.model);
    if (!plan.todos.isEmpty())
        json.insert("todos", toJsonArray(plan.todos));
    return json;
}

QJsonObject contentToJson(const Loading &)
{
    return {{"type", "loading"}};
}

} // namespace

QJsonObject toJson(const Todo &todo)
{
    return {{"text", todo.text}, {"status", todo.status}};
}

QJsonObject toJson(const CodeBlock &block)
{
    QJsonObject json{{"blockKind", block.diffLines.isEmpty() ? QString("code") : QString("diff")},
                     {"code", block.code}};
    insertUnlessEmpty(json, "language", block.language);
    insertUnlessEmpty(json, "filename", block.filename);
    QJsonArray lines;
    for (const DiffLine &line : block.diffLines)
        lines.append(QJsonObject{{"kind", line.kind}, {"text", line.text}});
    if (!lines.isEmpty())
        json.insert("diffLines", lines);
    return json;
}

QJsonObject toJson(const Element &element, qsizetype flatIndex)
{
    QJsonObject json =
        std::visit([](const auto &content) { return contentToJson(content); }, element.content);
    json.insert("id", element.id);
    json.insert("flatIndex", flatIndex);
    if (!element.actions.isEmpty())
        json.insert("actions", toJsonByRole(element.actions));
    if (element.origin != Element::Origin::Screen)
        json.insert("origin",
                    element.origin == Element::Origin::Guess ? QString("guess") : QString("database"));
    return json;
}

QJsonArray toJson(const MessageOp &op, qsizetype firstIndex)
{
    if (const auto *remove = std::get_if<RemoveMessage>(&op))
        return {"remove", remove->id};
    if (const auto *put = std::get_if<PutMessage>(&op))
        return {"put", put->afterId.isEmpty() ? QJsonValue() : put->afterId,
                toJson(*put->element, firstIndex + put->position)};
    const auto &splice = std::get<SpliceMessage>(op);
    return {"splice",  splice.id,    splice.codeBlock ? QJsonValue(*splice.codeBlock) : QJsonValue("html"),
            splice.at, splice.count, splice.text};
}

QJsonArray toJsonArray(const Messages &messages, qsizetype firstIndex)
{
    QJsonArray array;
    for (const ElementPtr &element : messages)
        array.append(toJson(*element, firstIndex + array.size()));
    return array;
}

} // namespace cr
