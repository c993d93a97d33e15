#pragma once

#include "base/Result.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QPointer>

// The tools' names and parameters. The list is fixed, since Cursor does not notice a change.
namespace cr::mcp {

inline constexpr char unknownTool[] = "unknown_tool";

struct ToolCall {
    QString tool; ///< Never an alias.
    QJsonObject arguments;
    QJsonValue id;              ///< The client's.
    QPointer<QObject> exchange; ///< Null once the client has left.

    QString text(const QString &name) const { return arguments[name].toString().trimmed(); }
};

/// For tools/list.
QJsonArray describeTools();
/// Checks the arguments against what describeTools() says.
Result<ToolCall> readToolCall(const QString &name, const QJsonValue &arguments);

} // namespace cr::mcp
