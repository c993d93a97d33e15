#include "sources/agent/loop/Conversation.h"

#include "libs/workspace/Backend.h"

#include <algorithm>

namespace cr::agent {
namespace {

constexpr qsizetype tokensOfAMessage = 7;
constexpr qsizetype fewestMessagesKept = 4;
constexpr double shareKept = 0.55;
constexpr qsizetype maxSummaryLineLength = 220;
constexpr qsizetype maxSummaryKeptLength = 6'000;
constexpr qsizetype maxSummarySentLength = 2'400;
constexpr qsizetype shortestCut = 100;

QString linesFor(const QList<llm::Message> &messages)
{
    QString lines;
    for (const llm::Message &message : messages) {
        QString words = message.text;
        for (const llm::ToolRequest &call : message.calls)
            words += u' ' + call.name + call.arguments;
        lines += message.role + ": " + workspace::abridged(words, maxSummaryLineLength).simplified() + u'\n';
    }
    return lines;
}

QString lastLines(const QString &lines, qsizetype maximum)
{
    return lines.size() <= maximum ? lines : lines.right(maximum).section(u'\n', 1);
}

void cutEachTo(QList<llm::Message> &messages, qsizetype maximum)
{
    for (llm::Message &message : messages) {
        if (message.role != "system")
            message.text = workspace::abridged(message.text, maximum);
        for (llm::ToolRequest &call : message.calls)
            call.arguments =
                call.arguments.size() > maximum ? QString(R"({"left_out":"too long"})") : call.arguments;
    }
}

} // namespace

qsizetype tokensIn(const QList<llm::Message> &messages)
{
    qsizetype characters = 0;
    for (const llm::Message &message : messages) {
        characters += message.text.size();
        for (const llm::ToolRequest &call : message.calls)
            characters += call.name.size() + call.arguments.size();
    }
    return characters / charactersInAToken + tokensOfAMessage * messages.size();
}

void Conversation::add(const llm::Message &message)
{
    if (message.role == "user" || message.role == "assistant") {
        m_exchanges.append({message});
        for (const llm::ToolRequest &call : message.calls)
            m_exchanges.last().append({"tool", "The run ended before this call had a result.", {}, call.id});
    } else if (message.role == "tool" && !m_exchanges.isEmpty()) {
        Exchange &latest = m_exchanges.last();
        const auto open =
            std::ranges::find(latest.begin() + 1, latest.end(), message.callId, &llm::Message::callId);
        if (open != latest.end())
            open->text = message.text;
    }
}

QList<llm::Message> Conversation::fit(const QString &instructions, const QString &task, const Budget &budget)
{
    const auto share = [&budget](double ratio) {
        return static_cast<qsizetype>(static_cast<double>(budget.tokens) * ratio);
    };
    if (tokensIn(assemble(instructions, task, budget)) > share(budget.summaryRatio)) {
        QList<llm::Message> tail;
        qsizetype older = m_exchanges.size();
        while (older > 0 && (tail.size() < fewestMessagesKept ||
                             tokensIn(tail + m_exchanges[older - 1]) <= share(shareKept)))
            tail += m_exchanges[--older];
        for (; older > 0; --older)
            foldOldest();
    }
    while (m_exchanges.size() > 1 && tokensIn(assemble(instructions, task, budget)) > budget.tokens)
        foldOldest();

    // One exchange can be too large by itself.
    QList<llm::Message> messages = assemble(instructions, task, budget);
    for (qsizetype maximum = budget.tokens * charactersInAToken;
         tokensIn(messages) > budget.tokens && maximum >= shortestCut; maximum = maximum * 3 / 4) {
        messages = assemble(instructions, task, budget);
        cutEachTo(messages, maximum);
    }
    return messages;
}

QString Conversation::digest(qsizetype maxCharacters) const
{
    QString lines = m_summary;
    for (const Exchange &exchange : m_exchanges)
        lines += linesFor(exchange);
    return lastLines(lines, maxCharacters);
}

void Conversation::foldOldest()
{
    m_summary = lastLines(m_summary + linesFor(m_exchanges.takeFirst()), maxSummaryKeptLength);
}

QList<llm::Message> Conversation::assemble(const QString &instructions, const QString &task,
                                           const Budget &budget) const
{
    QList<llm::Message> messages{{"system", instructions}};
    // In characters, each is at most a quarter of the budget.
    if (!m_summary.isEmpty())
        messages.append({"user", "A summary of what came before:\n" +
                                     lastLines(m_summary, std::min(maxSummarySentLength, budget.tokens / 2)) +
                                     "\nThe present task:\n" + workspace::abridged(task, budget.tokens)});
    for (const Exchange &exchange : m_exchanges)
        messages += exchange;
    return messages;
}

} // namespace cr::agent
