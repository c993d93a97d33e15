#include "sources/cursor/disk/Bubble.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace cr::cursor {
namespace {

constexpr int humanBubbleType = 1;
constexpr qsizetype mostTextLength = 100'000;
constexpr qsizetype mostDetailsLength = 4'000;

QString shortened(QString text, qsizetype most)
{
    if (text.size() <= most)
        return text;
    text.truncate(text[most - 1].isHighSurrogate() ? most - 1 : most);
    return text + u'…';
}

QString actionOfTool(const QString &name)
{
    // By prefix, since the names end in a version.
    static const QList<std::pair<QString, QString>> actions{
        {"run_terminal", "Shell"}, {"read_file", "Read"}, {"edit_file", "Edit"}, {"ask_question", "Question"},
        {"create_plan", "Plan"},   {"task_v", "Task"},    {"mcp-", "MCP"}};
    for (const auto &[prefix, action] : actions) {
        if (name.startsWith(prefix))
            return action;
    }
    return name.isEmpty() ? QString("Tool") : shortened(name, mostDetailsLength);
}

QString detailsOfTool(const QJsonObject &tool)
{
    if (const QString name = tool["name"].toString(); name.startsWith("mcp-"))
        return name.mid(4);

    static const QStringList tellingArguments{
        "command",   "targetFile", "target_file", "relativeWorkspacePath",
        "file_path", "pattern",    "query",       "path",
        "title",     "name",       "description"};
    for (const QJsonValue &stored : {tool["params"], tool["rawArgs"]}) {
        const QJsonObject arguments = stored.isString()
                                          ? QJsonDocument::fromJson(stored.toString().toUtf8()).object()
                                          : stored.toObject();
        for (const QString &name : tellingArguments) {
            if (const QString details = arguments[name].toString(); !details.isEmpty())
                return details;
        }
    }
    return {};
}

} // namespace

std::optional<StoredMessage> messageFromBubble(const BubbleHeader &header, const KeyValueFile::Value &value)
{
    if (value.bytes.isEmpty() && !value.isTooLarge)
        return std::nullopt;

    const QJsonDocument document = QJsonDocument::fromJson(value.bytes);
    const QJsonObject bubble = document.object();
    const bool isHuman = bubble["type"].toInt(header.type) == humanBubbleType;
    StoredMessage message{.id = header.id,
                          .kind = isHuman ? StoredMessage::Kind::Human : StoredMessage::Kind::Assistant,
                          .text = shortened(bubble["text"].toString(), mostTextLength)};
    // A gap would pass for the whole story.
    if (!document.isObject()) {
        message.text = value.isTooLarge
                           ? QString("(This message is too large to show here; see it in Cursor.)")
                           : QString("(This message cannot be read here; see it in Cursor.)");
        return message;
    }

    const QJsonObject tool = bubble["toolFormerData"].toObject();
    if (tool.contains("name") || tool.contains("toolCallId")) {
        message.kind = StoredMessage::Kind::Tool;
        message.toolCallId = tool["toolCallId"].toString();
        message.action = actionOfTool(tool["name"].toString());
        message.details = shortened(detailsOfTool(tool), mostDetailsLength);
    } else if (message.text.trimmed().isEmpty()) {
        return std::nullopt;
    }
    return message;
}

} // namespace cr::cursor
