#include "libs/policy/Patterns.h"

namespace cr::policy {
namespace {

/// PCRE counts steps anew at each starting position, and not at all inside a repeat that it has optimised. So
/// the search is made one anchored, unoptimised match, whose steps are then bounded as a whole.
QRegularExpression boundedSearch(const QString &source)
{
    return QRegularExpression(
        "(*LIMIT_MATCH=500000)(*NO_JIT)(*NO_AUTO_POSSESS)\\A(?s:.*?)\\K(?:" + source + u')',
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
}

/// PCRE refuses text with half a surrogate pair.
QString wellFormed(const QString &text)
{
    return text.isValidUtf16() ? text : QString::fromUtf8(text.toUtf8());
}

/// Without a comment at its end, and without the quotes or slashes that people put around a pattern.
QString unwrapped(const QString &written)
{
    static const QRegularExpression quoted(
        R"re(^(?|"([^"]*)"|'([^']*)'|`([^`]*)`|\x{201c}(.*)\x{201d}|\x{2018}(.*)\x{2019})(?:\s+(?:#|//).*)?$)re");
    static const QRegularExpression comment(R"((?:^|(?<!\\)\s+)(?:#|//(?:\s|$))(?![^[]*\]).*)");
    // With only a name between them, or more of them, the slashes may be a path's.
    static const QRegularExpression slashed(R"(^/((?![\w.-]+/$)(?:[^/\\]|\\.)+)/[gim]{0,3}$)");
    if (const QRegularExpressionMatch match = quoted.match(written); match.hasMatch())
        return match.captured(1);
    const QString bare = QString(written).remove(comment);
    const QRegularExpressionMatch match = slashed.match(bare);
    return match.hasMatch() ? match.captured(1) : bare;
}

/// A valid expression that is hardly what its writer meant. Returns the cause and the fix.
QString doubtAbout(const QString &source)
{
    static const QList<std::pair<QRegularExpression, QString>> doubts{
        {QRegularExpression(R"(^/(?!(etc|usr|var|opt|srv|mnt|dev|bin|tmp|home|root|boot)/)\w[\w.-]*/$)"),
         R"(is read as a path. For the word alone, remove the slashes; for the path, start it with \/.)"},
        {QRegularExpression(R"(^["'`\x{201c}\x{2018}])"),
         R"(starts with a quote that does not enclose it. Write one pattern a line, or put \ before the quote.)"},
        {QRegularExpression(R"(^(=|:|-|=>|->) )"), "has a sign before its pattern. Remove that."},
        {QRegularExpression(R"(\w, \w)"),
         R"(has a comma, which is matched as itself. Write one pattern a line, or put \ before it.)"},
        {QRegularExpression(R"([^\\] \| )"),
         R"(has spaces around |. Remove them for "or", or write \| for a pipe.)"},
        {QRegularExpression(R"(\w \* \S)"),
         R"(has a lone *, which only repeats a space. Write .* for any text.)"}};
    for (const auto &[expression, message] : doubts) {
        if (source.contains(expression))
            return message;
    }
    return {};
}

/// The expression, or else its very text: `.\deploy.ps1` and `$HOME` mean something else as expressions.
QString widened(const QString &source)
{
    static const QRegularExpression blanks(R"((?<!\\)(?:[ \t]{2,}|\t)(?![*+?{]))");
    const bool isAnchored = source.startsWith(u'^');
    const QString literal = QRegularExpression::escape(source.mid(isAnchored ? 1 : 0));
    return QString("(?:%1)|%2%3")
        .arg(QString(source).replace(blanks, " +"), isAnchored ? u"^" : u"", literal);
}

} // namespace

Patterns Patterns::parse(const QString &text)
{
    QString lines = text.mid(text.startsWith(QChar::ByteOrderMark) ? 1 : 0);
    lines.replace("\r\n", "\n").replace(u'\r', u'\n');
    Patterns patterns;
    int number = 0;
    for (const QString &raw : lines.split(u'\n')) {
        ++number;
        const QString line = raw.trimmed();
        if (line.isEmpty() || line.startsWith(u'#'))
            continue;
        if (const QString problem = patterns.add(line, number); !problem.isEmpty())
            patterns.m_problems.append({number, QString("Line %1 %2").arg(QString::number(number), problem)});
    }
    return patterns;
}

QString Patterns::add(const QString &line, int number)
{
    const QString word = line.simplified().section(u' ', 0, 0);
    const QString source = unwrapped(line.mid(word.size()).trimmed());
    const qsizetype index = QStringList{"log", "ask", "block"}.indexOf(word.toLower());
    if (index < 0)
        return QString("starts with \"%1\", which is not a pattern's level. Start it with block, ask or log.")
            .arg(word.left(40));
    if (source.isEmpty())
        return QString("has no pattern. Add a regular expression after \"%1\".").arg(word);
    const QRegularExpression bounded = boundedSearch(widened(source));
    for (const QRegularExpression &form : {QRegularExpression(source), bounded}) {
        if (!form.isValid())
            return QString(
                       "is not a regular expression: %1. Correct it, or put \\ before a character that is "
                       "meant as itself.")
                .arg(form.errorString());
    }
    m_patterns.append({static_cast<Level>(index + 1), number, bounded});
    return doubtAbout(source);
}

std::optional<PatternMatch> Patterns::match(const QString &text, Level floor) const
{
    std::optional<PatternMatch> strictest;
    for (const Pattern &pattern : m_patterns) {
        if (pattern.level <= floor)
            continue;
        const QRegularExpressionMatch found = pattern.expression.match(wellFormed(text));
        const Level inDoubt = std::min(pattern.level, Level::Ask);
        if (found.hasMatch())
            strictest = {pattern.level, QString("Matches your pattern on line %1.").arg(pattern.line),
                         found.captured()};
        else if (!found.isValid() && inDoubt > floor)
            strictest = {inDoubt,
                         QString("Your pattern on line %1 takes too long to check.").arg(pattern.line), text};
        floor = strictest ? strictest->level : floor;
    }
    if (floor < Level::Ask && !m_reasonToAsk.isEmpty())
        return PatternMatch{Level::Ask, m_reasonToAsk, text};
    return strictest;
}

} // namespace cr::policy
