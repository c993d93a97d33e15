#pragma once

#include "model/Element.h"
#include "model/HookEvent.h"

#include <QJsonObject>

namespace cr::cursor {

/// The actions that code tells apart.
namespace tool_action {
inline constexpr char shell[] = "Shell";
inline constexpr char edit[] = "Edit";
inline constexpr char remove[] = "Delete";
inline constexpr char question[] = "Question";
inline constexpr char mcp[] = "MCP";
} // namespace tool_action

/// A message as Cursor's database, a transcript or a hook tells it.
struct ChatEntry {
    enum class Kind { Human, Assistant, Tool };

    QString id; ///< In the database, the bubble's id.
    Kind kind = Kind::Tool;
    QString text; ///< Markdown for Assistant.

    // For Tool.
    QString toolCallId;
    QString action;  ///< "Shell", "Read" and the like.
    QString details; ///< The command, the file and the like.
    QString output;  ///< Its end. For a question, the questions and their options.
    ToolCall::Outcome outcome = ToolCall::Outcome::Unknown;
    bool isRunning = false;
    QList<TextEdit> edits;

    static ChatEntry said(Kind kind, const QString &text);
    /// Each of the three has its own names for the tools and their arguments.
    static ChatEntry toolCall(const QString &name, const QJsonObject &arguments);
    /// `result` is an object, or JSON or plain text in a string.
    void takeResult(const QJsonValue &result);

    bool operator==(const ChatEntry &) const = default;
};

} // namespace cr::cursor
