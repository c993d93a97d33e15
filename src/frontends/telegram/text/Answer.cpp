#include "frontends/telegram/text/Answer.h"

#include "frontends/telegram/text/Table.h"
#include "libs/confinement/SecretFiles.h"
#include "libs/text/HtmlEntities.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace cr::telegram {
namespace {

constexpr qsizetype indentPerList = 3;

QString attributeOf(const QString &tag, const QString &name)
{
    const QString lead = u' ' + name + "=\"";
    const qsizetype at = tag.indexOf(lead);
    return at < 0 ? QString() : htmlUnescaped(tag.sliced(at + lead.size()).section(u'"', 0, 0));
}

bool isHeading(const QString &name)
{
    return name.size() == 2 && name[0] == u'h' && name[1].isDigit();
}

bool isList(const QString &name)
{
    return name == "ul" || name == "ol";
}

bool isCell(const QString &name)
{
    return name == "td" || name == "th";
}

bool standsApart(const QString &name)
{
    return name == "p" || name == "pre" || name == "blockquote" || name == "table" || isList(name) ||
           isHeading(name);
}

Style styleInside(const QString &name, const QString &tag, Style style)
{
    if (name == "b" || name == "strong" || name == "th" || isHeading(name))
        style.isBold = true;
    else if (name == "i" || name == "em")
        style.isItalic = true;
    else if (name == "s" || name == "del")
        style.isStruck = true;
    else if (name == "blockquote")
        style.isQuoted = true;
    else if (name == "a")
        style.link = attributeOf(tag, "href");
    else if (name == "pre")
        style.font = Style::Font::Block;
    else if ((name == "code" || name == "kbd") && !style.isBlock())
        style.font = Style::Font::Code;
    return style;
}

/// Reads sanitised HTML, in which every "<" opens a tag and the tags are balanced.
class AnswerWriter
{
public:
    explicit AnswerWriter(const AssistantMessage &message) : m_message(message) {}

    Text write()
    {
        const QString &html = m_message.html;
        for (qsizetype at = 0; at < html.size();) {
            const bool isTag = html[at] == u'<';
            const qsizetype found = html.indexOf(isTag ? u'>' : u'<', at);
            const qsizetype end = found < 0 ? html.size() : found;
            if (isTag)
                readTag(html.sliced(at + 1, end - at - 1));
            else
                readText(htmlUnescaped(html.sliced(at, end - at)));
            at = isTag ? end + 1 : end;
        }
        for (qsizetype number = 0; number < m_message.codeBlocks.size(); ++number)
            placeBlock(number);
        return m_text;
    }

private:
    /// An open element, with what it has inherited.
    struct Scope {
        QString name;
        Style style;
        qsizetype listDepth = 0;
        bool isInCell = false;
        std::optional<qint64> nextNumber; ///< Of a numbered list.
    };

    const Scope &scope() const { return m_scopes.last(); }

    void readTag(const QString &tag)
    {
        if (tag.startsWith(u'/')) {
            leave();
        } else if (tag == "br") {
            breakLine();
        } else if (tag == "hr") {
            breakParagraph();
            put(Text("———", scope().style));
            breakParagraph();
        } else {
            enter(tag.left(tag.indexOf(u' ')), tag);
        }
    }

    void enter(const QString &name, const QString &tag)
    {
        separate(name);
        if (name == "li")
            beginItem();
        else if (!scope().isInCell) // A table in a cell is only its words.
            beginTablePart(name);

        Scope inner{.name = name,
                    .style = styleInside(name, tag, scope().style),
                    .listDepth = scope().listDepth + (isList(name) ? 1 : 0),
                    .isInCell = scope().isInCell || isCell(name)};
        if (name == "ol") {
            const QString first = attributeOf(tag, "start");
            inner.nextNumber = first.isEmpty() ? 1 : first.toLongLong();
        }
        m_scopes.append(inner);
        if (const QString number = attributeOf(tag, "data-code-block"); !number.isEmpty())
            placeBlock(number.toLongLong());
    }

    void leave()
    {
        if (m_scopes.size() == 1)
            return;
        if (scope().name == "li")
            endBullet();
        const Scope left = m_scopes.takeLast();
        separate(left.name);
        if (left.name == "table" && !scope().isInCell)
            placeApart(renderTable(std::exchange(m_table, {})));
        if (!scope().style.isQuoted)
            m_quoteGoesOn = false;
    }

    void separate(const QString &name)
    {
        if (standsApart(name))
            breakParagraph();
        else if (name == "li" || name == "tr" || isCell(name))
            breakLine();
    }

    void beginItem()
    {
        endBullet();
        std::optional<qint64> &number = m_scopes.last().nextNumber;
        m_bullet = QString(std::max<qsizetype>(scope().listDepth - 1, 0) * indentPerList, u' ') +
                   (number ? QString("%1. ").arg((*number)++) : QString("• "));
    }

    void beginTablePart(const QString &name)
    {
        if (name == "table")
            endBullet();
        if (name == "tr" || (isCell(name) && m_table.rows.isEmpty()))
            m_table.rows.append(QList<Text>());
        if (isCell(name))
            m_table.rows.last().append(Text());
        if (isCell(name) && m_table.rows.size() == 1)
            m_table.hasHeader = name == "th";
    }

    /// A bullet waits for its item's first words. This gives it a line of its own if there were none.
    void endBullet()
    {
        if (m_bullet.isEmpty())
            return;
        put({});
        breakLine();
    }

    /// A task's box takes the place of its bullet. Returns the words after it.
    QString takeBox(const QString &text)
    {
        static const QRegularExpression box(R"(\A(?:(☑|\[[xX]\])|☐|\[ \]) +)");
        const QRegularExpressionMatch match = box.match(text);
        if (m_bullet.isEmpty() || !match.hasMatch())
            return text;
        m_bullet = m_bullet.remove("• ") + (match.captured(1).isEmpty() ? QString("⚪ ") : QString("✅ "));
        return text.sliced(match.capturedEnd());
    }

    void readText(const QString &text)
    {
        // The sanitiser's separators between rows and cells.
        if ((scope().name == "tr" || m_breaksDue > 0) && text.trimmed().isEmpty())
            return;
        if (scope().style.isBlock()) {
            putBlock(Text(text, scope().style));
            return;
        }
        const QStringList lines =
            (scope().style.font == Style::Font::Code ? text : takeBox(text)).split(u'\n');
        for (qsizetype number = 0; number < lines.size(); ++number) {
            if (number > 1 && lines[number - 1].trimmed().isEmpty())
                breakParagraph();
            else if (number > 0)
                breakLine();
            if (!lines[number].isEmpty() && (m_breaksDue == 0 || !lines[number].trimmed().isEmpty()))
                put(Text(lines[number], scope().style));
        }
    }

    void placeBlock(qsizetype number)
    {
        if (number < 0 || number >= m_message.codeBlocks.size() || m_placed.contains(number))
            return;
        m_placed.insert(number);
        placeApart(renderCode(m_message.codeBlocks[number]));
    }

    void placeApart(const Text &block)
    {
        if (block.isEmpty())
            return;
        breakParagraph();
        putBlock(scope().style.isQuoted ? Text::quote(block) : block);
        breakParagraph();
    }

    void breakLine() { m_breaksDue = std::max(m_breaksDue, 1); }
    void breakParagraph() { m_breaksDue = std::max(m_breaksDue, scope().listDepth > 0 ? 1 : 2); }

    void put(const Text &words)
    {
        if (scope().isInCell) {
            putInCell(words);
            return;
        }
        const bool beginsLine = putBreaks();
        if (!m_bullet.isEmpty())
            putLayout(std::exchange(m_bullet, {}));
        else if (beginsLine)
            putLayout(QString(scope().listDepth * indentPerList, u' '));
        m_text += words;
    }

    void putInCell(const Text &words)
    {
        Text &cell = m_table.rows.last().last();
        if (std::exchange(m_breaksDue, 0) > 0 && !cell.runs().isEmpty())
            cell += " ";
        cell += Text(std::exchange(m_bullet, {})) + words;
    }

    void putBlock(const Text &block)
    {
        if (scope().isInCell) {
            putInCell(block);
            return;
        }
        endBullet();
        putBreaks();
        m_text += block;
    }

    bool putBreaks()
    {
        const int count = std::exchange(m_breaksDue, 0);
        if (!m_text.runs().isEmpty())
            m_text += Text(QString(count, u'\n'), {.isQuoted = m_quoteGoesOn});
        m_quoteGoesOn = scope().style.isQuoted;
        return count > 0;
    }

    void putLayout(const QString &text) { m_text += Text(text, {.isQuoted = scope().style.isQuoted}); }

    const AssistantMessage &m_message;
    Text m_text;
    QList<Scope> m_scopes{Scope()};
    QSet<qsizetype> m_placed;
    QString m_bullet;
    int m_breaksDue = 0;
    bool m_quoteGoesOn = false; ///< The last words were in a quote that is still open.
    Table m_table;              ///< The one that is open.
};

QString withSign(const DiffLine &line)
{
    static const QHash<QString, QString> signs{{"add", "+"}, {"rem", "-"}, {"ctx", " "}};
    return signs.value(line.kind) + line.text;
}

} // namespace

Text renderAnswer(const AssistantMessage &message)
{
    return AnswerWriter(message).write();
}

Text renderCode(const CodeBlock &block)
{
    if (confinement::isSecretPath(QString(block.filename).replace(u'\\', u'/')))
        return Text::code(block.filename) +
               Text::italic(" may hold secrets, so its lines stay on your computer.");
    QStringList diff;
    for (const DiffLine &line : block.diffLines)
        diff.append(withSign(line));
    return joined({Text::code(block.filename), diff.isEmpty() ? Text::pre(block.code, block.language)
                                                              : Text::pre(diff.join(u'\n'), "diff")},
                  "\n");
}

} // namespace cr::telegram
