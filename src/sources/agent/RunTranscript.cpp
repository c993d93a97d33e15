#include "sources/agent/RunTranscript.h"

#include "libs/html/Markdown.h"
#include "libs/text/Ellipsis.h"
#include "libs/workspace/Backend.h"
#include "model/LastLine.h"

#include <algorithm>

namespace cr::agent {
namespace {

constexpr qsizetype maxTitleLength = 60;
constexpr qsizetype maxShownOutputLength = 400;
constexpr int maxShownLines = 6;
constexpr qsizetype maxCardTextLength = 600;

QList<Todo> todosOf(const QJsonValue &texts, const QString &status)
{
    QList<Todo> todos;
    for (const QString &text : texts.toVariant().toStringList())
        todos.append({text, status});
    return todos;
}

} // namespace

CodeBlock diffBlockOf(const QString &diff)
{
    static const QHash<QChar, QString> kinds{{u'+', "add"}, {u'-', "rem"}, {u' ', "ctx"}};
    CodeBlock block{diff, "diff"};
    const QStringList lines = diff.split(u'\n', Qt::SkipEmptyParts);
    for (qsizetype at = 0; at < lines.size(); ++at) {
        const QString &line = lines[at];
        if (line.startsWith("--- ") && lines.value(at + 1).startsWith("+++ b/"))
            block.diffLines.append({"meta", lines[++at].mid(6)});
        else if (kinds.contains(line.front()))
            block.diffLines.append({kinds[line.front()], line.mid(1)});
        else
            block.diffLines.append({line.startsWith("@@") ? QString("hunk") : QString("meta"), line});
    }
    return block;
}

void RunTranscript::apply(const RunEvent &event)
{
    const QJsonObject &payload = event.payload;
    const auto text = [&payload](const QString &field) { return payload[field].toString(); };
    if (event.type == run_event::taskStarted) {
        interrupt();
        m_isOpen = true;
        m_title = m_title.isEmpty() ? cutAt(text("prompt").simplified(), maxTitleLength) : m_title;
        add(HumanMessage{text("prompt")});
    } else if (event.type == run_event::retrieved) {
        add(Thought{"Retrieved", payload["paths"].toVariant().toStringList().join(", ")});
    } else if (event.type == run_event::notice) {
        add(ToolCall{.action = "Note", .details = text("text")});
    } else if (event.type == run_event::roundStarted) {
        addCard({.title = QString("Round %1").arg(payload["round"].toInt()),
                 .description = workspace::abridged(text("plan"), maxCardTextLength) +
                                "\nTo pass: " + payload["checks"].toVariant().toStringList().join("; ")},
                text("plan"));
    } else if (event.type == run_event::textDelta) {
        m_streamed += text("text");
    } else if (event.type == run_event::textRestart) {
        m_streamed.clear();
    } else if (event.type == run_event::modelTurn) {
        m_streamed.clear();
        if (const QString said = payload["message"]["content"].toString(); !said.trimmed().isEmpty())
            add(html::renderMarkdownAs<AssistantMessage>(said));
    } else if (event.type == run_event::callStarted) {
        add(ToolCall{nextId(), true, text("action"), text("subject")});
        m_openCall = m_messages.size() - 1;
        m_isCallRefused = false;
    } else if (event.type == run_event::approvalResolved) {
        m_isCallRefused = !payload["isApproved"].toBool();
    } else if (event.type == run_event::callCompleted) {
        endCall(payload, ToolCall::Outcome::Ran);
    } else if (event.type == run_event::callFailed) {
        endCall(payload, m_isCallRefused ? ToolCall::Outcome::Skipped : ToolCall::Outcome::Failed);
    } else if (event.type == run_event::verifierResult) {
        addVerdict(payload);
    } else if (event.type == run_event::finalResult) {
        endTask(text("status"), text("summary"));
    }
}

void RunTranscript::interrupt()
{
    if (m_isOpen)
        endTask("INTERRUPTED", "CursorRemote ended before this task did. Send a prompt to go on from here.");
}

Messages RunTranscript::messages(const std::optional<Request> &waiting) const
{
    Messages all = m_messages;
    if (isStreaming())
        all.append(std::make_shared<Element>(
            Element{nextId(), html::renderMarkdownAs<AssistantMessage>(m_streamed)}));
    if (waiting && isCalling()) {
        Element card = *all[m_openCall];
        card.actions = waiting->actions;
        if (waiting->kind == Request::Kind::Command)
            card.content = RunCommand{.toolCallId = card.id, .command = waiting->command};
        all[m_openCall] = std::make_shared<Element>(card);
    }
    return all;
}

Result<PlanText> RunTranscript::plan(const QString &elementId) const
{
    for (const ElementPtr &element : m_messages) {
        if (const auto *card = element->as<Plan>(); card && element->id == elementId)
            return PlanText{card->title,
                            {},
                            m_cardTexts[elementId],
                            html::renderMarkdownAs<AssistantMessage>(m_cardTexts[elementId]),
                            card->todos};
    }
    return Error{code::stale, "That chat has no such plan."};
}

void RunTranscript::add(decltype(Element::content) content)
{
    m_messages.append(std::make_shared<Element>(Element{nextId(), std::move(content)}));
    if (makesLastLine(*m_messages.last()))
        m_lastLine = lastLineOf(*m_messages.last());
}

void RunTranscript::addCard(Plan card, const QString &markdown)
{
    card.todosTotal = static_cast<int>(card.todos.size());
    card.todosCompleted =
        static_cast<int>(std::ranges::count(card.todos, QString("completed"), &Todo::status));
    m_cardTexts.insert(nextId(), markdown);
    add(card);
}

/// A card, which no text of a model's can pass for.
void RunTranscript::addVerdict(const QJsonObject &verdict)
{
    const QString summary = verdict["summary"].toString();
    addCard(
        {.label = verdict.contains("round") ? QString("Verdict on round %1").arg(verdict["round"].toInt())
                                            : QString(),
         .title = verdict["status"].toString(),
         .description = summary,
         .todos = todosOf(verdict["missingChecks"], "pending") + todosOf(verdict["evidence"], "completed")},
        verdict["nextAction"].toString());
    m_lastLine =
        lastLineOf({{}, ToolCall{.action = verdict["status"].toString() + u':', .details = summary}});
}

void RunTranscript::endCall(const QJsonObject &result, ToolCall::Outcome outcome)
{
    if (!isCalling())
        return;
    const qsizetype at = std::exchange(m_openCall, -1);
    ToolCall call = *m_messages[at]->as<ToolCall>();
    const QString output = result["message"]["content"].toString();
    call.loading = false;
    call.outcome = outcome;
    if (const QString diff = result["diff"].toString(); !diff.isEmpty()) {
        call.diff = diffBlockOf(diff);
        call.filename = std::exchange(call.details, {});
        call.additions =
            static_cast<int>(std::ranges::count(call.diff->diffLines, QString("add"), &DiffLine::kind));
        call.deletions =
            static_cast<int>(std::ranges::count(call.diff->diffLines, QString("rem"), &DiffLine::kind));
    } else if (outcome != ToolCall::Outcome::Ran || call.action.startsWith("Run") || call.action == "Check") {
        const QString rest = output.section(u'\n', 1).section(u'\n', -maxShownLines);
        call.summary = workspace::abridged(QString(output.section(u'\n', 0, 0) + u'\n' + rest).trimmed(),
                                           maxShownOutputLength);
    }
    m_messages[at] = std::make_shared<Element>(Element{m_messages[at]->id, call});
}

void RunTranscript::endTask(const QString &status, const QString &summary)
{
    m_isOpen = false;
    m_streamed.clear();
    endCall({{"message", QJsonObject{{"content", "It has no result."}}}}, ToolCall::Outcome::Unknown);
    if (!QStringList{"PASS", "FAIL", "BLOCKED"}.contains(status))
        addVerdict({{"status", status}, {"summary", summary}});
}

} // namespace cr::agent
