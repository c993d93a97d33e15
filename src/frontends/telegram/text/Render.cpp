#include "frontends/telegram/text/Render.h"

#include "base/Masking.h"
#include "frontends/telegram/text/Answer.h"
#include "libs/confinement/SecretFiles.h"
#include "libs/text/Invisibles.h"

#include <QRegularExpression>

#include <algorithm>

namespace cr::telegram {
namespace {

constexpr qsizetype maxTargetLength = 200;
constexpr qsizetype maxLongTargetLength = 1'000;
constexpr qsizetype maxInlineSummaryLength = 80;
constexpr qsizetype maxSummaryLength = 500;
constexpr qsizetype maxQueuedPromptLength = 220;

/// Masked first, since a secret that is cut may no longer be recognised.
QString shortened(const QString &whole, qsizetype codePoints)
{
    const QString text = maskSecrets(whole);
    const std::u32string points = text.toStdU32String();
    if (std::ssize(points) <= codePoints)
        return text;
    return codePoints > 0 ? QString::fromUcs4(points.data(), codePoints - 1) + u'…' : QString();
}

Text asLines(const QList<Text> &parts)
{
    return joined(parts, "\n");
}

Text asWords(const QList<Text> &parts)
{
    return joined(parts, " ");
}

Text asParagraphs(const QList<Text> &parts)
{
    return joined(parts, "\n\n");
}

Text labelled(const Text &label, const Text &value)
{
    return value.isEmpty() ? Text() : label + value;
}

Text commandBlock(const QString &command)
{
    return command.isEmpty() ? Text() : Text::verbatim("$ " + command, "bash");
}

Text todoLines(const QList<Todo> &todos)
{
    static const QHash<QString, QString> icons{{"completed", "✅"}, {"in_progress", "🔵"}};
    QList<Text> lines;
    for (const Todo &todo : todos)
        lines.append(asWords(
            {icons.value(todo.status, "⚪"), Text(todo.text, {.isStruck = todo.status == "cancelled"})}));
    return asLines(lines);
}

/// The details often repeat the file's name.
QString targetOf(const ToolCall &call)
{
    if (call.details.contains(call.filename))
        return call.details;
    return call.details.isEmpty() ? call.filename : call.filename + u' ' + call.details;
}

Text markOf(const ToolCall &call)
{
    if (call.outcome == ToolCall::Outcome::Skipped)
        return "⏭ Skipped:";
    if (call.outcome == ToolCall::Outcome::Failed)
        return "❌ Failed:";
    if (call.loading)
        return "●";
    return call.outcome == ToolCall::Outcome::Ran ? Text("✓") : Text("◦");
}

bool fitsInLine(const QString &target)
{
    return target.size() <= maxTargetLength && !target.contains(u'\n');
}

/// The target may be a command, so its lines and its white space are kept.
Text toolLine(const ToolCall &call, const QString &target)
{
    const bool isShort = fitsInLine(target);
    return asLines({asWords({markOf(call), Text::bold(call.action),
                             isShort ? Text::code(withInvisiblesShown(target)) : Text(),
                             call.additions ? QString("+%1").arg(*call.additions) : QString(),
                             call.deletions ? QString("-%1").arg(*call.deletions) : QString()}),
                    isShort ? Text() : Text::verbatim(target)});
}

Text renderContent(const HumanMessage &message)
{
    QList<Text> extras;
    for (const Mention &mention : message.mentions) {
        const QString name = mention.name.startsWith(u'@') ? mention.name : u'@' + mention.name;
        if (name.size() > 1 && !message.text.contains(name))
            extras.append(name);
    }
    if (message.images > 0)
        extras.append(message.images == 1 ? QString("1 image") : QString("%1 images").arg(message.images));
    return asLines({asWords({Text::bold("You:"), message.text}), Text::italic(joined(extras, ", "))});
}

Text renderContent(const AssistantMessage &message)
{
    return renderAnswer(message);
}

/// A command that names a secret file may have printed it.
QString summaryOf(const ToolCall &call)
{
    static const QRegularExpression separators(R"([\s"'<>|;&=()]+)");
    const QStringList words = QString(call.details).replace(u'\\', u'/').split(separators);
    return !call.summary.isEmpty() && std::ranges::any_of(words, confinement::isSecretPath)
               ? QString("Its output may hold secrets, so it stays on your computer.")
               : call.summary;
}

Text renderContent(const ToolCall &call)
{
    const QString summary = summaryOf(call);
    const QString target = targetOf(call).trimmed();
    const Text line = toolLine(call, shortened(target, maxLongTargetLength));
    if (fitsInLine(target) && summary.size() <= maxInlineSummaryLength && !summary.contains(u'\n'))
        return joined({line, summary}, " — ");
    return asLines({line, Text::pre(shortened(summary, maxSummaryLength))});
}

Text renderContent(const RunCommand &card)
{
    const QString title = card.description.isEmpty() ? QString("Run a command") : card.description;
    return asLines({asWords({"🖥", Text::bold(withInvisiblesShown(title)), Text::code(card.candidates)}),
                    commandBlock(card.command)});
}

Text renderContent(const Thought &thought)
{
    return labelled("💭 ", Text::italic(asWords({thought.action, thought.details})));
}

Text renderContent(const Plan &plan)
{
    const bool isTodoList = plan.label.isEmpty() && plan.description.isEmpty() && plan.model.isEmpty();
    const Text progress =
        plan.todosTotal > 0 ? QString("%1/%2").arg(plan.todosCompleted).arg(plan.todosTotal) : QString();
    if (isTodoList) {
        const QString title = plan.title.isEmpty() ? QString("To-dos") : plan.title;
        return asLines({asWords({"📝", Text::bold(title), progress}), todoLines(plan.todos)});
    }
    return asParagraphs(
        {asLines({asWords({"📋", Text::bold(plan.title)}), Text::italic(plan.label), plan.description}),
         asLines({labelled(Text::bold("To-dos") + " ", progress), todoLines(plan.todos)}),
         labelled("Model: ", plan.model)});
}

Text renderContent(const Loading &)
{
    return {};
}

/// The icon, and what to say when there is no description.
std::pair<Text, Text> headingOf(Request::Kind kind)
{
    switch (kind) {
    case Request::Kind::Command:
        return {"🖥", "Run a command"};
    case Request::Kind::Approval:
        return {"⚠️", "The agent asks for approval"};
    case Request::Kind::Question:
    case Request::Kind::Decision:
        return {"❓", "The agent has a question"};
    case Request::Kind::Failure:
        return {"❌", "The agent stopped with an error"};
    case Request::Kind::Prompt:
        return {"✉️", "A prompt needs your decision"};
    case Request::Kind::Attention:
    case Request::Kind::Control:
        break;
    }
    return {"🔔", "The agent needs you in Cursor"};
}

Text optionLine(const QuestionOption &option)
{
    const Text label = joined({option.label, Text::italic(option.typed)}, ": ");
    return asWords({option.isSelected ? "✅" : "⚪", Text::bold(option.letter), label});
}

Text questionLines(const Question &question)
{
    QList<Text> lines{
        asWords({question.isActive ? "👉" : "", Text::bold(asWords({question.number, question.text})),
                 Text::italic(question.allowsMultiple ? "(choose any)" : "")})};
    for (const QuestionOption &option : question.options)
        lines.append(optionLine(option));
    return asLines(lines);
}

Text riskLines(const Request &request)
{
    const Risk risk = request.risk.value_or(Risk());
    if (risk.reason.isEmpty())
        return {};
    const QStringList marks{"", "ℹ️ ", "⚠️ ", "⛔ Blocked: it can be run only in Cursor. "};
    const Text part = risk.part == request.command
                          ? Text()
                          : Text::code(withInvisiblesShown(cutTo(risk.part, maxTargetLength)));
    return asLines(
        {marks.at(static_cast<int>(risk.level)) + Text::bold(withInvisiblesShown(risk.reason)), part});
}

} // namespace

Text render(const Element &element)
{
    const Text text = std::visit([](const auto &content) { return renderContent(content); }, element.content);
    if (element.origin != Element::Origin::Guess || text.isEmpty())
        return text;
    return asLines({Text::italic("Guessed from markup that we do not recognise:"), text});
}

bool isStepLine(const Element &element)
{
    return element.as<ToolCall>() || element.as<Thought>();
}

Text renderWhole(const ToolCall &call)
{
    CodeBlock diff = call.diff.value_or(CodeBlock());
    if (call.diff && confinement::isSecretPath(call.filename))
        diff.filename = call.filename;
    else if (targetOf(call).contains(diff.filename))
        diff.filename.clear();
    return asLines({toolLine(call, targetOf(call).trimmed()), Text::pre(summaryOf(call)), renderCode(diff)});
}

bool hasMoreToShow(const ToolCall &call)
{
    return call.diff || summaryOf(call).toUcs4().size() > maxSummaryLength ||
           targetOf(call).trimmed().toUcs4().size() > maxLongTargetLength;
}

Text render(const PlanText &plan)
{
    const Text body = renderAnswer(plan.body);
    return asParagraphs({labelled("📋 ", Text::bold(plan.title)), plan.overview,
                         body.isEmpty() ? Text(plan.markdown) : body, todoLines(plan.todos)});
}

Text render(const Request &request)
{
    const auto [icon, fallback] = headingOf(request.kind);
    const Text description =
        request.isApproval() ? withInvisiblesShown(request.description) : request.description;
    const bool hidesSomething = !findSecrets(request.command + u'\n' + request.diff).isEmpty();
    return asLines(
        {asWords({request.output.isEmpty() ? icon : Text("❌"),
                  Text::bold(description.isEmpty() ? fallback : description)}),
         commandBlock(request.command),
         request.diff.isEmpty() ? Text() : Text::verbatim(request.diff, "diff"),
         hidesSomething
             ? Text::italic("What looks like a secret is hidden here. The phone page and the mirror show it.")
             : Text(),
         Text::pre(request.output), riskLines(request),
         labelled("The draft in Cursor:\n", Text::quote(request.draft)),
         labelled("⚠️ ", Text::italic(request.warning))});
}

Text render(const Questionnaire &questionnaire)
{
    QList<Text> parts{asWords({"❓", Text::bold("Questions"), questionnaire.totalLabel})};
    for (const Question &question : questionnaire.questions)
        parts.append(questionLines(question));
    return asParagraphs(parts);
}

Text renderQueue(const QList<QueueItem> &queue)
{
    QList<Text> lines;
    for (const QueueItem &item : queue)
        lines.append(QString("%1. ").arg(lines.size() + 1) + cutTo(item.text, maxQueuedPromptLength));
    return labelled("⏳ " + Text::bold("Queued in Cursor") + "\n", asLines(lines));
}

Text render(const Activity &activity)
{
    QString label = cutTo(activity.text, maxTargetLength);
    while (label.endsWith(u'.') || label.endsWith(u'…'))
        label.chop(1);
    return isBlank(label) ? Text() : Text::italic("● " + Text(label) + "…");
}

QString cutTo(const QString &text, qsizetype codePoints)
{
    return shortened(Text(maskSecrets(text).simplified()).plain().simplified(), codePoints);
}

} // namespace cr::telegram
