#pragma once

#include "model/Risk.h"

#include <QDateTime>
#include <QJsonObject>
#include <QStringList>

namespace cr {

struct TextEdit {
    QString before;
    QString after;

    bool operator==(const TextEdit &) const = default;
};

/// What Cursor gives a hook.
struct HookEvent {
    enum class Kind {
        Unreadable,
        Other,
        Prompt,
        BeforeShell,
        BeforeTool,
        AfterTool,
        ToolFailed,
        FileEdited,
        Response,
        Stop
    };

    Kind kind = Kind::Unreadable;
    QString name;
    QString chatId;         ///< For a subagent, that of the chat which started it. It may be empty.
    QString conversationId; ///< A subagent has its own.
    QString turnId;
    QStringList roots;
    QString transcriptPath;
    QString model;
    QString mode;
    bool isFromCli = false; ///< Cursor's command-line agent runs the same hooks.

    QString text;   ///< The prompt, the answer, the tool's output or its error.
    QString status; ///< How the turn ended, or why the tool failed.
    QString toolCallId;
    QString parentToolCallId; ///< The call that started this subagent.
    QString tool;
    QJsonObject arguments;
    QString workingFolder; ///< Usually empty.
    QList<TextEdit> edits;

    static HookEvent fromPayload(const QJsonObject &payload);

    bool isOfSubagent() const { return conversationId != chatId; }
    QString command() const { return arguments["command"].toString(); }
    QString project() const { return roots.value(0).section(u'/', -1, -1, QString::SectionSkipEmpty); }
};

/// One run of our hook.
struct HookCall {
    QString id;
    HookEvent event;
    Risk risk;
    QDateTime startedAt;
    bool isUserHook = false; ///< From the user's hooks.json. A project's hooks only guard and report.
    QString wslDistribution;
    bool canWait = false;  ///< Its time-out is long enough for a person.
    bool isRepeat = false; ///< It has been waiting since before our start.
};

/// What a hook prints.
namespace hook_reply {
QJsonObject allow();
QJsonObject ask(const QString &reason);
QJsonObject deny(const QString &words);
/// Lets Cursor go on as if there were no hook.
QJsonObject neutral(const HookEvent &event);
/// All that a command's risk decides.
QJsonObject byRisk(const HookEvent &event, const Risk &risk);
} // namespace hook_reply

} // namespace cr
