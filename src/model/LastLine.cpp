#include "model/LastLine.h"

#include "libs/text/Ellipsis.h"
#include "libs/text/Prose.h"

#include <QRegularExpression>

namespace cr {
namespace {

constexpr qsizetype maxLastLineLength = 140;

QString wordsIn(const Element &element)
{
    if (const auto *prompt = element.as<HumanMessage>())
        return "You: " + prompt->text;
    if (const auto *message = element.as<AssistantMessage>())
        return wordsOf(*message);
    if (const auto *call = element.as<ToolCall>())
        return call->action + u' ' + (call->details.isEmpty() ? call->filename : call->details);
    if (const auto *command = element.as<RunCommand>())
        return "Wants to run " + (command->command.isEmpty() ? QString("a command") : command->command);
    if (const auto *plan = element.as<Plan>())
        return plan->title.isEmpty()
                   ? QString("To-dos: %1 of %2 done").arg(plan->todosCompleted).arg(plan->todosTotal)
                   : "Plan: " + plan->title;
    return {};
}

} // namespace

QString wordsOf(const AssistantMessage &message)
{
    // Without their tags, blocks would run into each other.
    static const QRegularExpression endOfBlock("<(?=br|/(?:p|li|h[1-6]|t[dh]|pre)>)");
    const QString prose = proseText(QString(message.html).replace(endOfBlock, "\n<"));
    return prose.trimmed().isEmpty() ? message.codeBlocks.value(0).code : prose;
}

bool makesLastLine(const Element &element)
{
    return !element.as<Thought>() && !element.as<Loading>();
}

QString lastLineOf(const Element &element)
{
    return cutAt(wordsIn(element).simplified(), maxLastLineLength);
}

} // namespace cr
