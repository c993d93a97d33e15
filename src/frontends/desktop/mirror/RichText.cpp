#include "frontends/desktop/mirror/RichText.h"

#include "libs/text/Prose.h"
#include "model/json/Json.h"

#include <QRegularExpression>
#include <QSet>

namespace cr::desktop {

namespace {

/// Streaming lays out only the last part again, so long prose is cut into parts of about this size.
constexpr qsizetype maxProseLength = 2'000;

class PartCutter
{
public:
    explicit PartCutter(const AssistantMessage &message) : m_message(message) {}

    QVariantList cut()
    {
        // The HTML is sanitised, so every "<" opens a tag and the tags are balanced.
        static const QRegularExpression landmark(
            R"re(<pre data-code-block="([0-9]+)"></pre>|<(/?)([ou]l|blockquote|table|p)\b[^>]*>)re");
        for (const QRegularExpressionMatch &match : landmark.globalMatch(m_message.html)) {
            m_prose += m_message.html.sliced(m_copiedTo, match.capturedStart() - m_copiedTo);
            m_copiedTo = match.capturedEnd();
            if (match.hasCaptured(1))
                addBlock(match.captured(1).toLongLong());
            else
                addTag(match.captured(), match.capturedLength(2) == 0, match.captured(3) == "table");
        }
        m_prose += m_message.html.sliced(m_copiedTo);
        endProse();
        m_depth = 0;
        for (qsizetype number = 0; number < m_message.codeBlocks.size(); ++number)
            addBlock(number);
        return m_parts;
    }

private:
    void addTag(const QString &tag, bool opens, bool isTable)
    {
        if (opens && m_depth == 0 && isTable)
            endProse();
        m_prose += tag;
        m_depth += opens ? 1 : -1;
        if (m_depth == 0 && (isTable || m_prose.size() > maxProseLength))
            endProse(isTable);
    }

    void addBlock(qsizetype number)
    {
        if (number >= m_message.codeBlocks.size() || m_placed.contains(number))
            return;
        m_placed.insert(number);
        const CodeBlock &block = m_message.codeBlocks[number];
        if (m_depth > 0) {
            m_prose += "<pre>" + block.code.toHtmlEscaped() + "</pre>";
            return;
        }
        endProse();
        m_parts.append(QVariantMap{{"block", toJson(block).toVariantMap()}});
    }

    void endProse(bool isTable = false)
    {
        const QString html = std::exchange(m_prose, {}).trimmed();
        const QString firstRow = isTable ? html.section("</tr>", 0, 0) : QString();
        if (const QString text = proseText(html).trimmed(); !text.isEmpty())
            m_parts.append(QVariantMap{{"html", html},
                                       {"text", text},
                                       {"columns", firstRow.count("</td>") + firstRow.count("</th>")}});
    }

    const AssistantMessage &m_message;
    QVariantList m_parts;
    QString m_prose;
    QSet<qsizetype> m_placed;
    qsizetype m_copiedTo = 0;
    int m_depth = 0;
};

} // namespace

QVariantList proseParts(const AssistantMessage &message)
{
    return PartCutter(message).cut();
}

} // namespace cr::desktop
