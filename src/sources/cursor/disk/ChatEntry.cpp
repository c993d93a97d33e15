#include "sources/cursor/disk/ChatEntry.h"

#include "libs/text/Ellipsis.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace cr::cursor {
namespace {

// Each counts the ellipsis too.
constexpr qsizetype maxTextLength = 100'001;
constexpr qsizetype maxDetailsLength = 4'001;

constexpr qsizetype maxOutputLength = 1'500;
constexpr int maxOutputLines = 12;

QString actionOfTool(const QString &name)
{
    // By prefix, since the database's names end in a version.
    static const QList<std::pair<QString, QString>> actions{{"run_terminal", tool_action::shell},
                                                            {"read_file", "Read"},
                                                            {"edit_file", tool_action::edit},
                                                            {"Write", tool_action::edit},
                                                            {"StrReplace", tool_action::edit},
                                                            {"delete_file", tool_action::remove},
                                                            {"ask_question", tool_action::question},
                                                            {"AskQuestion", tool_action::question},
                                                            {"create_plan", "Plan"},
                                                            {"CreatePlan", "Plan"},
                                                            {"task_v", "Task"},
                                                            {"mcp-", tool_action::mcp},
                                                            {"mcp_", tool_action::mcp},
                                                            {"MCP:", tool_action::mcp},
                                                            {"CallMcpTool", tool_action::mcp}};
    for (const auto &[prefix, action] : actions) {
        if (name.startsWith(prefix))
            return action;
    }
    return name.isEmpty() ? QString("Tool") : cutAt(name, maxDetailsLength);
}

QString detailsOfTool(const QString &name, const QJsonObject &arguments)
{
    if (name.startsWith("mcp", Qt::CaseInsensitive))
        return name.mid(4);
    static const QStringList tellingArguments{
        "command",   "targetFile", "target_file", "relativeWorkspacePath",
        "file_path", "pattern",    "query",       "path",
        "title",     "toolName",   "name",        "description",
        "url"};
    for (const QString &argument : tellingArguments) {
        if (const QString details = arguments[argument].toString(); !details.isEmpty())
            return details;
    }
    return {};
}

QString questionsIn(const QJsonObject &arguments)
{
    QStringList lines;
    for (const QJsonValue question : arguments["questions"].toArray()) {
        lines.append(question["prompt"].toString());
        for (const QJsonValue option : question["options"].toArray())
            lines.append("• " + option["label"].toString(option.toString()));
    }
    return lines.join(u'\n');
}

/// The end of an output says how the command went.
QString endOf(const QString &output)
{
    const QString whole = output.trimmed();
    QString end = whole.right(maxOutputLength).section(u'\n', -maxOutputLines);
    if (!end.isEmpty() && end.front().isLowSurrogate())
        end.remove(0, 1);
    return end.size() == whole.size() ? end : u'…' + end;
}

} // namespace

ChatEntry ChatEntry::said(Kind kind, const QString &text)
{
    return {.kind = kind, .text = cutAt(text, maxTextLength)};
}

ChatEntry ChatEntry::toolCall(const QString &name, const QJsonObject &arguments)
{
    ChatEntry call{.action = actionOfTool(name),
                   .details = cutAt(detailsOfTool(name, arguments), maxDetailsLength)};
    if (call.action == tool_action::question)
        call.output = cutAt(questionsIn(arguments), maxDetailsLength);
    return call;
}

void ChatEntry::takeResult(const QJsonValue &result)
{
    const QJsonDocument parsed = QJsonDocument::fromJson(result.toString().toUtf8());
    const QJsonObject fields = parsed.isObject() ? parsed.object() : result.toObject();
    isRunning = false;
    outcome = fields["exitCode"].toInt() == 0 ? ToolCall::Outcome::Ran : ToolCall::Outcome::Failed;
    if (fields["rejected"].toBool())
        outcome = ToolCall::Outcome::Skipped;
    // What a read has found is not shown: it could be any file's content.
    if (action == tool_action::shell)
        output =
            endOf(parsed.isObject() || result.isObject() ? fields["output"].toString() : result.toString());
}

} // namespace cr::cursor
