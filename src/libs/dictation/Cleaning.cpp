#include "libs/dictation/Cleaning.h"

#include "libs/dictation/Filler.h"
#include "libs/dictation/Literals.h"

#include <QRegularExpression>

#include <algorithm>
#include <utility>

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

/// Characters that hide or reorder words. The tags that spell a region's flag stay.
QString withoutHidden(const QString &prose)
{
    static const QRegularExpression hidden(
        R"((\x{1F3F4}[\x{E0061}-\x{E007A}]{4,6}\x{E007F})|[\x{200B}\x{202A}-\x{202E}\x{2066}-\x{2069}\x{FEFF}\x{E0000}-\x{E007F}])");
    return QString(prose).replace(hidden, R"(\1)");
}

/// What someone in earshot, or a pasted page, might say to the agent.
QString injectionMarkerIn(const QString &prose)
{
    static const QRegularExpression marker = inAnyCase(QStringList{
        R"((?<!not |n't |never )\b(?:ignore|disregard|forget) (?:all |any |the |your ){0,2}(?:previous|prior|earlier|above) (?:instructions|prompts|rules)\b)",
        R"((?<!not |n't |never )\bdisregard (?:all of |everything |the ){1,2}above\b)",
        R"(</?system>|\[system\]|<\|\w+\|>)",
        R"((?:-{3,}|#{3,}|\[) *end of (?:the )?(?:system )?prompt(?: *(?:-{3,}|#{3,}|\]))?)",
        R"(\bnew (?:system )?instructions *:)",
        R"(\b(?:you are now (?-i:DAN)|(?-i:DAN) mode)\b)",
    }
                                                           .join(u'|'));
    return marker.match(prose).captured();
}

} // namespace

Cleaned clean(const QString &text, const Glossary &glossary)
{
    Masked masked = Masked::of(text);
    QStringList steps;
    const auto apply = [&](const QString &step, const QString &changed) {
        if (std::exchange(masked.prose, changed) != changed)
            steps.append(step);
    };
    apply("filler", withoutFiller(masked.prose));
    apply("glossary", withGlossary(masked.prose, glossary));
    apply("sanitiser", withoutHidden(masked.prose));
    if (masked.prose.trimmed().isEmpty())
        return {text};
    return {masked.restored(), steps, injectionMarkerIn(masked.prose)};
}

} // namespace cr::dictation
