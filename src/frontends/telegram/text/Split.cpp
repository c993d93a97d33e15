#include "frontends/telegram/text/Split.h"

#include "base/Masking.h"
#include "frontends/telegram/text/Direction.h"

#include <algorithm>

namespace cr::telegram {
namespace {

/// Stands on both sides of a cut in a verbatim block, so that white space there is neither trimmed nor
/// missed.
constexpr QStringView cutMark = u"⟨…⟩";
/// Draws nothing, and keeps Telegram from trimming the first line's indentation.
constexpr char16_t wordJoiner = u'\u2060';
constexpr qsizetype deepestIndentation = 1'000;

/// What is left of one message's limits, less what the marks above may need.
struct Room {
    qsizetype codePoints = 4'096 - 2 * cutMark.size();
    qsizetype bytes = 32'768 - 6 * cutMark.size();
    qsizetype entities = 100;
    qsizetype entityBytes = 8'000; ///< The limit is only known to be near 9,500.

    bool isOverdrawn() const { return codePoints < 0 || bytes < 0 || entities < 0 || entityBytes < 0; }
};

/// All ASCII, so that its size is in bytes.
struct Tag {
    QString opening;
    QString closing;

    bool operator==(const Tag &) const = default;
};

/// Outermost first. Telegram would split emphasis that lay around a link or a quote into more entities.
QList<Tag> tagsOf(const Style &style)
{
    QList<Tag> tags;
    if (style.isQuoted)
        tags.append(Tag{"<blockquote>", "</blockquote>"});
    if (!style.language.isEmpty())
        tags.append(Tag{"<pre><code class=\"language-" + style.language + "\">", "</code></pre>"});
    else if (style.isBlock())
        tags.append(Tag{"<pre>", "</pre>"});
    else if (style.font == Style::Font::Code)
        tags.append(Tag{"<code>", "</code>"});
    if (!style.link.isEmpty())
        tags.append(Tag{"<a href=\"" + style.link.toHtmlEscaped() + "\">", "</a>"});
    if (style.isBold)
        tags.append(Tag{"<b>", "</b>"});
    if (style.isItalic)
        tags.append(Tag{"<i>", "</i>"});
    if (style.isStruck)
        tags.append(Tag{"<s>", "</s>"});
    return tags;
}

qsizetype sharedDepth(const QList<Tag> &left, const QList<Tag> &right)
{
    return std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first - left.begin();
}

QString markupBetween(const QList<Tag> &before, const QList<Tag> &after)
{
    const qsizetype shared = sharedDepth(before, after);
    QString markup;
    for (qsizetype depth = before.size(); depth > shared; --depth)
        markup += before[depth - 1].closing;
    for (qsizetype depth = shared; depth < after.size(); ++depth)
        markup += after[depth].opening;
    return markup;
}

/// As escaped UTF-8. A surrogate pair is paid for by its first half, so that room never ends inside one.
qsizetype bytesOf(QChar unit)
{
    switch (unit.unicode()) {
    case u'<':
    case u'>':
        return 4;
    case u'&':
        return 5;
    case u'"':
        return 6;
    default:
        break;
    }
    if (unit.isSurrogate())
        return unit.isHighSurrogate() ? 4 : 0;
    if (unit.unicode() < 0x80)
        return 1;
    return unit.unicode() < 0x800 ? 2 : 3;
}

/// Places to cut, from worst to best. An early one would leave more than half of the message unused.
enum class Seam {
    None,
    SpaceInEntity,
    Space,
    EarlyLine,
    LineInEntity,
    BlankLineInEntity,
    Line,
    BlankLine,
};

class Splitter
{
public:
    explicit Splitter(const Text &text)
    {
        for (const Text::Run &run : text.runs()) {
            m_text += run.text;
            m_spans.append({m_text.size(), tagsOf(run.style), run.style});
        }
    }

    QStringList split() const
    {
        QStringList messages;
        for (qsizetype start = nextStart(0); start < m_text.size();) {
            const qsizetype limit = endOfRoom(start);
            const qsizetype cut = limit == m_text.size() ? limit : bestCut(start, limit);
            const qsizetype end = trimmedEnd(start, cut);
            if (cutsVerbatim(start) || !isBlank(QStringView(m_text).sliced(start, end - start)))
                messages.append(html(start, end));
            start = nextStart(cut);
        }
        return messages;
    }

private:
    struct Span {
        qsizetype end = 0;
        QList<Tag> tags;
        Style style;
    };

    QList<Span>::const_iterator spanAt(qsizetype at) const
    {
        return std::partition_point(m_spans.begin(), m_spans.end(),
                                    [at](const Span &span) { return span.end <= at; });
    }

    bool isVerbatim(qsizetype at) const { return spanAt(at)->style.font == Style::Font::Verbatim; }

    bool cutsVerbatim(qsizetype at) const
    {
        return at > 0 && at < m_text.size() && isVerbatim(at - 1) && isVerbatim(at);
    }

    bool mayBeTrimmed(qsizetype at) const { return m_text[at].isSpace() && !isVerbatim(at); }

    /// Skips white space, but for the indentation of code or of a line that follows others.
    qsizetype nextStart(qsizetype from) const
    {
        qsizetype word = from;
        while (word < m_text.size() && mayBeTrimmed(word))
            ++word;
        if (word == m_text.size())
            return word;
        qsizetype line = word;
        while (line > from && m_text[line - 1] == u' ')
            --line;
        const bool isIndentation = line == 0 ? spanAt(0)->style.isBlock() : m_text[line - 1] == u'\n';
        return isIndentation && word - line <= deepestIndentation ? line : word;
    }

    qsizetype trimmedEnd(qsizetype start, qsizetype end) const
    {
        while (end > start && mayBeTrimmed(end - 1))
            --end;
        return end;
    }

    qsizetype endOfRoom(qsizetype start) const
    {
        // Besides its link or language, an entity has a type, an offset and a length.
        constexpr qsizetype bytesOfAnyEntity = 16;
        Room room;
        QList<Tag> open;
        qsizetype at = start;
        for (auto span = spanAt(start); span != m_spans.end(); ++span) {
            for (const Tag &tag : span->tags.sliced(sharedDepth(open, span->tags))) {
                --room.entities;
                room.bytes -= tag.opening.size() + tag.closing.size();
                room.entityBytes -= bytesOfAnyEntity + (tag.closing == "</a>" ? span->style.link.size()
                                                                              : span->style.language.size());
            }
            open = span->tags;
            for (; at < span->end; ++at) {
                room.codePoints -= m_text[at].isLowSurrogate() ? 0 : 1;
                room.bytes -= bytesOf(m_text[at]);
                if (room.isOverdrawn())
                    return at;
            }
        }
        return at;
    }

    Seam seamAfter(qsizetype at, bool isEarly) const
    {
        if (m_text[at] != u'\n' && (m_text[at] != u' ' || isEarly))
            return Seam::None;
        if (isEarly)
            return Seam::EarlyLine;
        const bool isInEntity = !spanAt(at)->tags.isEmpty();
        if (m_text[at] == u' ')
            return isInEntity ? Seam::SpaceInEntity : Seam::Space;
        if (m_text[at - 1] == u'\n')
            return isInEntity ? Seam::BlankLineInEntity : Seam::BlankLine;
        return isInEntity ? Seam::LineInEntity : Seam::Line;
    }

    qsizetype bestCut(qsizetype start, qsizetype limit) const
    {
        qsizetype cut = limit;
        Seam best = Seam::None;
        for (qsizetype at = limit - 1; at > start && best != Seam::BlankLine; --at) {
            if (const Seam seam = seamAfter(at, at - start < limit - at); seam > best) {
                best = seam;
                cut = at + 1;
            }
        }
        return cut;
    }

    QString html(qsizetype start, qsizetype end) const
    {
        QString message;
        if (m_text[start] == u' ' && !cutsVerbatim(start))
            message += QChar(wordJoiner);
        QList<Tag> open;
        for (qsizetype at = start; at < end;) {
            const Span &span = *spanAt(at);
            const qsizetype next = std::min(span.end, end);
            message += markupBetween(open, span.tags);
            if (at == start && cutsVerbatim(start))
                message += cutMark;
            message += m_text.sliced(at, next - at).toHtmlEscaped();
            open = span.tags;
            at = next;
        }
        if (cutsVerbatim(end))
            message += cutMark;
        return message + markupBetween(open, {});
    }

    QString m_text;
    QList<Span> m_spans;
};

/// A secret and the name before it may differ in style, so the whole text is searched.
Text withSecretsMasked(const Text &text)
{
    const QList<SecretSpan> secrets = findSecrets(text.plain());
    auto secret = secrets.begin();
    Text masked;
    qsizetype offset = 0;
    for (Text::Run run : text.runs()) {
        const qsizetype end = offset + run.text.size();
        QString kept;
        qsizetype at = offset;
        for (; secret != secrets.end() && secret->start < end; ++secret) {
            if (secret->start >= at)
                kept += run.text.sliced(at - offset, secret->start - at) + secretMask;
            at = std::min(secret->end, end);
            if (secret->end > end)
                break;
        }
        if (maskSecrets(run.style.link) != run.style.link)
            run.style.link.clear();
        masked += Text(kept + run.text.sliced(at - offset), run.style);
        offset = end;
    }
    return masked;
}

} // namespace

QStringList toMessages(const Text &text)
{
    return Splitter(withDirections(withSecretsMasked(text))).split();
}

} // namespace cr::telegram
