#include "services/guard/HookCall.h"

#include "base/TextFile.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace cr {
namespace {

constexpr qsizetype longestReported = 2'000;

/// Windows PowerShell may garble anything else on its way back.
QByteArray inAscii(const QJsonObject &json)
{
    QByteArray text;
    for (const QChar unit : QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact))) {
        if (unit.unicode() < 0x7F)
            text += unit.toLatin1();
        else
            text += "\\u" + QByteArray::number(unit.unicode(), 16).rightJustified(4, '0');
    }
    return text;
}

/// On Windows, Cursor writes "/c:/src/shop".
QString plainPath(const QJsonValue &path)
{
    static const QRegularExpression beforeDrive("^/(?=[A-Za-z]:)");
    return path.toString().remove(beforeDrive);
}

/// Of several roots, the one in which it is worst.
Risk riskOfCommand(const QString &command, const QJsonObject &call, const PolicyFiles &files)
{
    const QJsonArray roots = call["workspace_roots"].toArray();
    const QString given = plainPath(call["cwd"]);
    Risk worst;
    for (const QJsonValue root :
         roots.isEmpty() ? QJsonArray{qEnvironmentVariable("CURSOR_PROJECT_DIR")} : roots) {
        policy::Context context =
            files.contextFor(call["conversation_id"].toString(), {Folder::Kind::Local, plainPath(root)});
        if (!given.isEmpty())
            context.workingFolder = given;
        if (const Risk risk = riskOf(policy::judgeCommand(command, context)); risk.level > worst.level)
            worst = risk;
    }
    return worst;
}

QJsonObject permission(const HookReport &report)
{
    if (!report.isDenied)
        return {{"permission", "allow"}};
    // Some versions of Cursor give the model the one, and some the other.
    const QString words = "CursorRemote blocked this. " + report.reason +
                          " Do not try it another way. If it is really meant, ask the user to do it.";
    return {{"permission", "deny"}, {"user_message", words}, {"agent_message", words}};
}

QJsonObject passOn(const QJsonObject &call, const PromptHints &hints)
{
    SubmittedPrompt prompt{call["prompt"].toString(), call["composer_mode"].toString()};
    for (const QJsonValue root : call["workspace_roots"].toArray())
        prompt.roots.append(plainPath(root));
    QJsonObject reply{{"continue", true}};
    if (const QString words = hints(prompt); !words.isEmpty())
        reply.insert("additional_context", words);
    return reply;
}

} // namespace

QJsonObject HookReport::toJson() const
{
    return {{"chatId", chatId},       {"project", project}, {"status", status},
            {"commandText", command}, {"reason", reason},   {"isDenied", isDenied}};
}

HookReport HookReport::fromJson(const QJsonObject &json)
{
    return {json["chatId"].toString(),      json["project"].toString(), json["status"].toString(),
            json["commandText"].toString(), json["reason"].toString(),  json["isDenied"].toBool()};
}

HookAnswer answerHook(const QByteArray &input, const PolicyFiles &files, const PromptHints &hints)
{
    const QJsonObject call = QJsonDocument::fromJson(decodeText(input).toUtf8()).object();
    const QString event = call["hook_event_name"].toString();
    HookReport report{call["conversation_id"].toString(),
                      plainPath(call["workspace_roots"][0]).section(u'/', -1, -1, QString::SectionSkipEmpty)};

    if (event == "stop") {
        report.status = call["status"].toString();
        return {"{}", report};
    }
    if (event == "beforeShellExecution") {
        const Risk risk = riskOfCommand(call["command"].toString(), call, files);
        report.command = call["command"].toString().left(longestReported);
        report.reason = risk.reason;
        report.isDenied = risk.level == Risk::Level::Block;
        return {inAscii(permission(report)), report};
    }
    const QString tool = call["tool_name"].toString();
    if (event == "preToolUse" && (tool == "Write" || tool == "Delete") &&
        files.presetOf(report.chatId) == "readonly") {
        report.command = tool + u' ' + call["tool_input"]["file_path"].toString().left(longestReported);
        report.reason = "This chat's preset is readonly.";
        report.isDenied = true;
        return {inAscii(permission(report)), report};
    }

    // An answer without a permission would block an event that wants one, and input that we cannot read may
    // be such.
    const bool wantsPermission =
        event.isEmpty() || event.startsWith("before") || event == "preToolUse" || event == "subagentStart";
    if (event == "beforeSubmitPrompt")
        return {inAscii(passOn(call, hints))};
    return {inAscii(wantsPermission ? permission({}) : QJsonObject())};
}

} // namespace cr
