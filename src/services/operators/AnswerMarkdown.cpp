#include "services/operators/AnswerMarkdown.h"

#include "libs/text/HtmlEntities.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>

namespace cr {
namespace {

QString fenced(const CodeBlock &block)
{
    static const QHash<QString, QString> signs{{"add", "+"}, {"rem", "-"}, {"ctx", " "}};
    QStringList diff;
    for (const DiffLine &line : block.diffLines)
        diff.append(signs.value(line.kind) + line.text);
    QString code = diff.isEmpty() ? block.code : diff.join(u'\n');
    if (!code.endsWith(u'\n'))
        code += u'\n';
    QString fence = "```";
    while (code.contains(fence))
        fence += u'`';
    return (block.filename.isEmpty() ? QString() : block.filename + ":\n") + fence +
           (diff.isEmpty() ? block.language : QString("diff")) + u'\n' + code + fence;
}

/// Writes sanitised HTML, in which each angle bracket belongs to a tag.
class MarkdownWriter
{
public:
    explicit MarkdownWriter(const AssistantMessage &message) : m_message(message) {}

    QString write()
    {
        static const QRegularExpression token(R"(<(/?)(\w+)([^>]*)>|[^<]+)");
        for (const QRegularExpressionMatch &match : token.globalMatch(m_message.html)) {
            if (match.capturedLength(2) == 0)
                addText(htmlUnescaped(match.captured()));
            else if (match.capturedLength(1) == 0)
                open(match.captured(2), match.captured(3));
            else
                close(match.captured(2));
        }
        for (qsizetype at = 0; at < m_message.codeBlocks.size(); ++at) {
            if (!m_placed.contains(at))
                addBlock(fenced(m_message.codeBlocks[at]));
        }
        return m_text.trimmed();
    }

private:
    static QString attributeIn(const QString &attributes, const QString &name)
    {
        return htmlUnescaped(attributes.section(name + "=\"", 1).section(u'"', 0, 0));
    }

    void addText(const QString &text)
    {
        if (m_preformatted)
            m_preformatted->code += text;
        else if (!text.trimmed().isEmpty() || !(text.contains(u'\n') || text.contains(u'\t')))
            m_text += m_text.endsWith(u'\n') && text.startsWith(u'\n') ? text.mid(1) : text;
    }

    void endLines(int count)
    {
        while (!m_text.isEmpty() && !m_text.endsWith(QString(count, u'\n')))
            m_text += u'\n';
    }

    void addBlock(const QString &block)
    {
        endLines(2);
        m_text += block + "\n\n";
    }

    void addMark(const QString &tag)
    {
        static const QHash<QString, QString> marks{{"code", "`"}, {"del", "~~"}, {"s", "~~"}};
        m_text += marks.value(tag);
    }

    void open(const QString &tag, const QString &attributes)
    {
        if (m_preformatted)
            return;
        if (tag == "pre") {
            bool isMarker = false;
            const qsizetype index = attributeIn(attributes, "data-code-block").toInt(&isMarker);
            m_preformatted = isMarker ? m_message.codeBlocks.value(index) : CodeBlock();
            m_placed.append(isMarker ? index : -1);
        } else if (tag == "a") {
            m_link = attributeIn(attributes, "href");
            m_text += m_link.isEmpty() ? QString() : QString("[");
        } else if (tag == "ul" || tag == "ol") {
            m_nextNumbers.append(tag == "ul" ? 0 : std::max(1, attributeIn(attributes, "start").toInt()));
        } else if (tag == "li" && !m_nextNumbers.isEmpty()) {
            int &number = m_nextNumbers.last();
            endLines(1);
            m_text += QString(3 * (m_nextNumbers.size() - 1), u' ') +
                      (number == 0 ? QString("- ") : QString::number(number++) + ". ");
        } else if (tag == "td" || tag == "th") {
            m_text += m_text.endsWith(u'|') ? QString(" ") : QString("| ");
        } else if (tag == "br" || tag == "hr") {
            m_text += u'\n';
        } else {
            addMark(tag);
        }
    }

    void close(const QString &tag)
    {
        static const QRegularExpression block(R"(\A(?:p|h[1-6]|table|blockquote|[ou]l)\z)");
        if (m_preformatted) {
            if (tag == "pre")
                addBlock(fenced(*std::exchange(m_preformatted, std::nullopt)));
        } else if (tag == "a") {
            m_text += m_link.isEmpty() ? QString() : "](" + m_link + u')';
        } else if (tag == "td" || tag == "th") {
            m_text += " |";
        } else if (tag == "tr") {
            endLines(1);
        } else if (tag.contains(block)) {
            if (tag == "ul" || tag == "ol")
                m_nextNumbers.resize(std::max<qsizetype>(0, m_nextNumbers.size() - 1));
            endLines(m_nextNumbers.isEmpty() ? 2 : 1);
        } else {
            addMark(tag);
        }
    }

    const AssistantMessage &m_message;
    QString m_text;
    QString m_link;
    QList<int> m_nextNumbers;  ///< Of each open list; 0 for one with bullets.
    QList<qsizetype> m_placed; ///< The code blocks that have had their marker.
    std::optional<CodeBlock> m_preformatted;
};

QString markdownOfPlan(const Plan &plan)
{
    QStringList lines{plan.title, plan.description};
    for (const Todo &todo : plan.todos)
        lines.append(QString("- %1 (%2)").arg(todo.text, todo.status));
    lines.removeAll(QString());
    return lines.join(u'\n');
}

} // namespace

QString wholeAnswerIn(const Messages &messages)
{
    QStringList parts;
    for (qsizetype at = messages.size() - 1; at >= 0 && !messages[at]->as<HumanMessage>(); --at) {
        if (const auto *answer = messages[at]->as<AssistantMessage>())
            parts.prepend(MarkdownWriter(*answer).write());
        else if (const auto *plan = messages[at]->as<Plan>())
            parts.prepend(markdownOfPlan(*plan));
    }
    parts.removeAll(QString());
    return parts.join("\n\n");
}

} // namespace cr
