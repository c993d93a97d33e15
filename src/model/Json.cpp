#include "model/Json.h"

#include "model/Prose.h"

namespace cr {
namespace {

/// `names` is in the order of the enum.
template <typename Enum>
QString pickName(Enum value, std::initializer_list<const char *> names)
{
    return QString::fromLatin1(std::data(names)[static_cast<size_t>(value)]);
}

void insertUnlessEmpty(QJsonObject &object, const QString &key, const QString &value)
{
    if (!value.isEmpty())
        object.insert(key, value);
}

QJsonObject contentToJson(const HumanMessage &message)
{
    QJsonArray mentions;
    for (const Mention &mention : message.mentions)
        mentions.append(QJsonObject{{"name", mention.name}, {"mentionType", mention.type}});
    return {{"type", "human"}, {"text", message.text}, {"mentions", mentions}};
}

QJsonObject contentToJson(const AssistantMessage &message)
{
    QJsonArray blocks;
    for (const CodeBlock &block : message.codeBlocks) {
        QJsonObject json{{"blockKind", "code"}, {"code", block.code}};
        insertUnlessEmpty(json, "language", block.language);
        insertUnlessEmpty(json, "filename", block.filename);
        blocks.append(json);
    }
    return {{"type", "assistant"},
            {"html", message.html},
            {"text", proseText(message.html)},
            {"codeBlocks", blocks}};
}

QJsonObject contentToJson(const ToolCall &call)
{
    QJsonObject json{{"type", "tool"},
                     {"toolCallId", call.toolCallId},
                     {"status", call.loading ? QString("loading") : QString("completed")},
                     {"action", call.action},
                     {"details", call.details}};
    insertUnlessEmpty(json, "summaryText", call.summary);
    return json;
}

QJsonObject contentToJson(const RunCommand &card)
{
    QJsonArray actions;
    for (const Action &action : card.actions) {
        QJsonObject json = toJson(action);
        json["type"] = pickName(action.type, {"run", "skip", "allow"});
        actions.append(json);
    }
    return {{"type", "run_command"},           {"toolCallId", card.toolCallId},
            {"description", card.description}, {"candidates", card.candidates},
            {"command", card.command},         {"actions", actions}};
}

} // namespace

QString nameOf(AgentStatus status)
{
    return pickName(
        status, {"idle", "thinking", "generating", "running_tool", "waiting_approval", "error", "unknown"});
}

QString nameOf(Health::State state)
{
    return pickName(state, {"ok", "disconnected", "unreadable", "stale"});
}

QString nameOf(Activity::Source source)
{
    return pickName(source, {"none", "shimmer", "loading_tool", "loading_indicator"});
}

QString nameOf(OutboxEntry::State state)
{
    return pickName(state, {"queued", "held", "sending", "failed", "unknown"});
}

QJsonObject toJson(const Health &health)
{
    return {{"state", nameOf(health.state)}, {"detail", health.detail}};
}

QJsonObject toJson(const Chat &chat)
{
    return {{"id", chat.id},
            {"title", chat.title},
            {"project", chat.project},
            {"windowId", chat.windowId},
            {"status", nameOf(chat.status)},
            {"health", toJson(chat.health)}};
}

QJsonObject toJson(const Window &window)
{
    return {{"id", window.id}, {"title", window.project}, {"url", window.url}};
}

QJsonObject toJson(const QueueItem &item)
{
    return {{"id", item.id}, {"text", item.text}};
}

QJsonObject toJson(const Action &action)
{
    return {{"label", action.label},
            {"type", pickName(action.type, {"approve", "reject", "always"})},
            {"selectorPath", action.handle}};
}

QJsonObject toJson(const Request &request)
{
    QJsonObject json{{"id", request.id},
                     {"chatId", request.chatId},
                     {"kind", pickName(request.kind, {"command", "attention", "prompt"})},
                     {"description", request.description},
                     {"actions", toJsonArray(request.actions)}};
    if (request.kind == Request::Kind::Command)
        json.insert("command", request.command);
    if (request.kind == Request::Kind::Prompt)
        json.insert("commandId", request.key);
    insertUnlessEmpty(json, "draft", request.draft);
    insertUnlessEmpty(json, "warning", request.warning);
    return json;
}

QJsonObject toJson(const OutboxEntry &entry)
{
    QJsonObject json{{"commandId", entry.commandId},
                     {"chatId", entry.chatId},
                     {"text", entry.text},
                     {"state", nameOf(entry.state)}};
    insertUnlessEmpty(json, "reason", entry.reason);
    insertUnlessEmpty(json, "draft", entry.draft);
    return json;
}

QJsonObject toJson(const Element &element, qsizetype flatIndex)
{
    QJsonObject json =
        std::visit([](const auto &content) { return contentToJson(content); }, element.content);
    json.insert("id", element.id);
    json.insert("flatIndex", flatIndex);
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
