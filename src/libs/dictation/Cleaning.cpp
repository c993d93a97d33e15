#include "libs/dictation/Cleaning.h"

#include "libs/dictation/Literals.h"

#include <QRegularExpression>

#include <algorithm>
#include <numeric>

namespace cr::dictation {
namespace {

QRegularExpression inAnyCase(const QString &pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption |
                                           QRegularExpression::UseUnicodePropertiesOption);
}

/// Closes the gap that a removal leaves, and touches no other space: in "git add . and" it matters.
QString joined(QString before, QString after)
{
    static const QRegularExpression looseStart(R"(\A[,.]*\s*)");
    static const QRegularExpression openingSpaces(R"(\A +)");
    static const QRegularExpression closingSpaces(R"( +\z)");
    static const QRegularExpression mark(R"(\A(?:[,.!?]+(?:\s|\z)|\n|\z))");
    if (before.trimmed().isEmpty())
        return after.remove(looseStart);
    if (after.contains(mark))
        before.remove(closingSpaces);
    else if (before.back().isSpace())
        after.remove(openingSpaces);
    return before + after;
}

QString without(const QRegularExpression &unwanted, const QString &prose)
{
    const QStringList parts = prose.split(unwanted);
    return std::accumulate(parts.begin() + 1, parts.end(), parts.first(), joined);
}

/// "Maybe" and "like" often mean something, so they stay; "kind of" goes only where commas set it apart.
QString withoutFiller(const QString &prose)
{
    // Not in capitals: those are abbreviations.
    static const QRegularExpression hesitation(
        R"((?:, *)?(?<![\w'-])(?:[Uu]+[mh]+|[Ee]+rm+|[Ee]r|[Aa]+h+|[Hh]+m{2,}|[Mm]m{2,})(?![\w'-])(?:,|\.{3}|\x{2026})?)",
        QRegularExpression::UseUnicodePropertiesOption);
    static const QString tag = "(?:you know|i mean|basically|sort of|kind of|you see)";
    static const QRegularExpression aside = inAnyCase("(?:, *" + tag + ")+(?:,|(?= *(?:[.?!]|\\z)))");
    static const QRegularExpression opening =
        inAnyCase(R"(\A *(?:(?:(?:okay|ok) so|so|well|)" + tag + "), *)+");
    // Only the small words that people stumble on: "docker run redis redis" is meant.
    static const QString small = "(?:an?|the|to|i|we|you|it|is|and|but|in|on|of|for|with|this|so)";
    static const QRegularExpression repeat =
        inAnyCase(R"((?<![\w'-])(\p{L}+(?: \p{L}+){1,2}|)" + small + R"()(?: +\1(?![\w'-]))+)");
    return without(opening, without(hesitation, without(aside, prose))).replace(repeat, R"(\1)");
}

QString withGlossary(const QString &prose, Glossary glossary)
{
    if (glossary.isEmpty())
        return prose;
    std::ranges::stable_sort(glossary, std::greater(), [](const auto &entry) { return entry.first.size(); });
    QStringList groups;
    for (const auto &entry : std::as_const(glossary))
        groups.append(u'(' +
                      QRegularExpression::escape(QString(entry.first).replace(Masked::placeholder, u' ')) +
                      u')');
    // In one pass, so that nothing is expanded twice.
    QString expanded;
    qsizetype done = 0;
    bool hasGap = false;
    const auto copyUpTo = [&](qsizetype end) {
        const QString part = prose.mid(done, end - done);
        expanded = hasGap ? joined(expanded, part) : expanded + part;
    };
    for (const QRegularExpressionMatch &match :
         inAnyCase(R"((?<![\w'-])(?:)" + groups.join(u'|') + R"()(?![\w'-]))").globalMatch(prose)) {
        copyUpTo(match.capturedStart());
        const QString written = glossary[match.lastCapturedIndex() - 1].second.remove(Masked::placeholder);
        expanded += written;
        hasGap = written.isEmpty();
        done = match.capturedEnd();
    }
    copyUpTo(prose.size());
    return expanded;
}

/// What someone in earshot, or a pasted page, might say to the agent; and characters that hide words.
QString sanitised(const QString &prose)
{
    static const QRegularExpression hidden(
        R"([\x{200B}\x{202A}-\x{202E}\x{2066}-\x{2069}\x{FEFF}\x{E0000}-\x{E007F}])");
    static const QRegularExpression marker = inAnyCase(QStringList{
        R"(\b(?:ignore|disregard|forget) (?:all |any |the |your ){0,2}(?:previous|prior|earlier|above) (?:instructions|prompts|rules)\b[.,]?)",
        R"(\bdisregard (?:all of |everything |the ){1,2}above\b[.,]?)",
        R"(</?system>|\[system\]|<\|\w+\|>)",
        R"((?:-{3,}|#{3,}|\[) *end of (?:the )?(?:system )?prompt *(?:-{3,}|#{3,}|\])?)",
        R"(\bnew (?:system )?instructions *:)",
        R"(\b(?:you are now (?-i:DAN)|(?-i:DAN) mode)\b[.,]?)",
    }
                                                           .join(u'|'));
    return without(marker, without(hidden, prose));
}

} // namespace

Cleaned clean(const QString &text, const Glossary &glossary)
{
    Masked masked = Masked::of(text);
    QStringList steps;
    const auto apply = [&](const QString &step, const QString &changed, bool keepsCapital) {
        if (changed == masked.prose)
            return;
        const bool isCapitalised = keepsCapital && masked.prose[0].isUpper();
        masked.prose = isCapitalised ? changed.left(1).toUpper() + changed.mid(1) : changed;
        steps.append(step);
    };
    apply("filler", withoutFiller(masked.prose), true);
    apply("glossary", withGlossary(masked.prose, glossary), false);
    apply("sanitiser", sanitised(masked.prose), true);
    return masked.prose.isEmpty() ? Cleaned{text} : Cleaned{masked.restored(), steps};
}

} // namespace cr::dictation
