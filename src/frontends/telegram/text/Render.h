#pragma once

#include "frontends/telegram/text/Text.h"
#include "model/Chat.h"
#include "ports/ChatSource.h"

// How the model's values read in Telegram.
namespace cr::telegram {

/// Empty for Loading.
Text render(const Element &element);
/// Tool calls and thoughts: a run of them reads well in one message, each on a new line.
bool isStepLine(const Element &element);

/// With nothing cut, and its diff.
Text renderWhole(const ToolCall &call);
/// Whether renderWhole() shows more than render().
bool hasMoreToShow(const ToolCall &call);

Text render(const PlanText &plan);
/// The command is whole and verbatim, however many messages that takes.
Text render(const Request &request);
Text render(const Questionnaire &questionnaire);
Text renderQueue(const QList<QueueItem> &queue);
Text render(const Activity &activity);

/// One line of at most that many code points, the last of which is an ellipsis if it was cut.
QString cutTo(const QString &text, qsizetype codePoints);

} // namespace cr::telegram
