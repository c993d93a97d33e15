#include "model/HookEvent.h"

#include <QHash>
#include <QJsonArray>
#include <QRegularExpression>

namespace cr {
namespace {

/// On Windows, Cursor writes "/c:/src/shop".
QString plainPath(const QJsonValue &path)
{
    static const QRegularExpression beforeDrive("^/(?=[A-Za-z]:)");
    return path.toString().remove(beforeDrive);
}

QString firstText(const QJsonObject &payload, std::initializer_list<const char *> names)
{
    for (const char *name : names) {
        if (QString text = payload[QLatin1String(name)].toString(); !text.isEmpty())
            return text;
    }
    return {};
}

} // namespace

HookEvent HookEvent::fromPayload(const QJsonObject &payload)
{
    static const QHash<QString, Kind> kinds{{"", Kind::Unreadable},
                                            {"beforeSubmitPrompt", Kind::Prompt},
                                            {"beforeShellExecution", Kind::BeforeShell},
                                            {"preToolUse", Kind::BeforeTool},
                                            {"postToolUse", Kind::AfterTool},
                                            {"postToolUseFailure", Kind::ToolFailed},
                                            {"afterFileEdit", Kind::FileEdited},
                                            {"afterAgentResponse", Kind::Response},
                                            {"stop", Kind::Stop}};
    const QString name = payload["hook_event_name"].toString();
    HookEvent event{.kind = kinds.value(name, Kind::Other),
                    .name = name,
                    .chatId = firstText(payload, {"parent_agent_id", "conversation_id"}),
                    .conversationId = payload["conversation_id"].toString(),
                    .turnId = payload["generation_id"].toString(),
                    .transcriptPath = payload["transcript_path"].toString(),
                    .model = firstText(payload, {"model_id", "model"}),
                    .mode = payload["composer_mode"].toString(),
                    // Its versions are dates.
                    .isFromCli = payload["cursor_version"].toString().section(u'.', 0, 0).toInt() >= 2000,
                    .text = firstText(payload, {"prompt", "text", "tool_output", "error_message"}),
                    .status = firstText(payload, {"status", "failure_type"}),
                    .toolCallId = payload["tool_use_id"].toString(),
                    .parentToolCallId = payload["parent_tool_call_id"].toString(),
                    .tool = payload["tool_name"].toString(),
                    .arguments = payload["tool_input"].toObject(),
                    .workingFolder = plainPath(payload["cwd"])};
    for (const QJsonValue root : payload["workspace_roots"].toArray())
        event.roots.append(plainPath(root));
    for (const QJsonValue edit : payload["edits"].toArray())
        event.edits.append({edit["old_string"].toString(), edit["new_string"].toString()});

    if (event.kind == Kind::BeforeShell) {
        event.tool = "Shell";
        event.arguments = {{"command", payload["command"]}};
        if (!payload["command"].isString())
            event.kind = Kind::Unreadable;
    } else if (event.kind == Kind::FileEdited) {
        event.tool = "Write";
        event.arguments = {{"file_path", payload["file_path"]}};
    }
    return event;
}

namespace hook_reply {

QJsonObject allow()
{
    return {{"permission", "allow"}};
}

QJsonObject ask(const QString &reason)
{
    QJsonObject reply{{"permission", "ask"}};
    if (!reason.isEmpty())
        reply.insert("user_message", QString("CursorRemote: " + reason));
    return reply;
}

QJsonObject deny(const QString &words)
{
    // Some versions of Cursor give the model the one, and some the other.
    return {{"permission", "deny"}, {"user_message", words}, {"agent_message", words}};
}

QJsonObject neutral(const HookEvent &event)
{
    if (event.kind == HookEvent::Kind::Prompt)
        return {{"continue", true}};
    // An answer without a permission would block an event that wants one.
    const bool wantsPermission =
        event.name.startsWith("before") || event.name == "preToolUse" || event.name == "subagentStart";
    return wantsPermission ? allow() : QJsonObject();
}

QJsonObject byRisk(const HookEvent &event, const Risk &risk)
{
    if (event.kind == HookEvent::Kind::Unreadable)
        return ask("The hook could not read this request.");
    if (risk.level == Risk::Level::Block)
        return deny("CursorRemote blocked this. " + risk.reason +
                    " Do not try it another way. If it is really meant, ask the user to do it.");
    return risk.level == Risk::Level::Ask ? ask(risk.reason) : neutral(event);
}

} // namespace hook_reply
} // namespace cr
