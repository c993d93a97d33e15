#include "libs/dictation/Cleaning.h"

#include "libs/dictation/Literals.h"

#include <QRegularExpression>

#include <algorithm>

namespace cr::dictation {
namespace {

QRegularExpression inAnyCase(const QString &pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption |
                                           QRegularExpression::UseUnicodePropertiesOption);
}

/// "Like", "maybe" and "kind of" often mean something, so they go only where commas set them apart.
QString withoutFiller(QString prose)
{
    // Not in capitals: those are abbreviations.
    static const QRegularExpression hesitation(
        R"((?:, *)?(?<![\w'-])(?:[Uu]+[mh]+|[Ee]+rm+|[Ee]r|[Aa]+h+|[Hh]+m{2,}|[Mm]m{2,})(?![\w'-])(?:,|\.{3}|\x{2026})?)",
        QRegularExpression::UseUnicodePropertiesOption);
    static const QString tag = "(?:you know|i mean|like|basically|sort of|kind of|you see)";
    static const QRegularExpression aside = inAnyCase("(?:, *" + tag + ")+(?:,|(?= *(?:[.?!]|\\z)))");
    static const QRegularExpression opening =
        inAnyCase(R"(\A *(?:(?:(?:okay|ok) so|so|well|)" + tag + "), *)+");
    static const QRegularExpression repeat =
        inAnyCase(R"((?<![\w'-])(?!(?:that|had|very|no)\b)(\p{L}+(?: \p{L}+){0,2})(?: +\1(?![\w'-]))+)");
    return prose.remove(aside).remove(hesitation).remove(opening).replace(repeat, R"(\1)");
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
    for (const QRegularExpressionMatch &match :
         inAnyCase(R"((?<![\w'-])(?:)" + groups.join(u'|') + R"()(?![\w'-]))").globalMatch(prose)) {
        expanded += prose.mid(done, match.capturedStart() - done) +
                    glossary[match.lastCapturedIndex() - 1].second.remove(Masked::placeholder);
        done = match.capturedEnd();
    }
    return expanded + prose.mid(done);
}

/// What someone in earshot, or a pasted page, might say to the agent; and characters that hide words.
QString sanitised(QString prose)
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
    return prose.remove(hidden).remove(marker);
}

/// Closes the gaps that a removal leaves.
QString tidied(QString prose, bool wasCapitalised)
{
    static const QRegularExpression spaces(R"( {2,})");
    static const QRegularExpression beforeMark(R"( +(?=[,.!?](?:\s|\z)|\n))");
    static const QRegularExpression looseStart(R"(\A[\s,.]+)");
    prose = prose.replace(spaces, " ").remove(beforeMark).remove(looseStart).trimmed();
    return wasCapitalised ? prose.left(1).toUpper() + prose.mid(1) : prose;
}

} // namespace

Cleaned clean(const QString &text, const Glossary &glossary)
{
    Masked masked = Masked::of(text);
    QStringList steps;
    const auto apply = [&](const QString &step, const QString &changed, bool keepsCapital) {
        if (changed == masked.prose)
            return;
        masked.prose = tidied(changed, keepsCapital && masked.prose[0].isUpper());
        steps.append(step);
    };
    apply("filler", withoutFiller(masked.prose), true);
    apply("glossary", withGlossary(masked.prose, glossary), false);
    apply("sanitiser", sanitised(masked.prose), true);
    return masked.prose.isEmpty() ? Cleaned{text} : Cleaned{masked.restored(), steps};
}

} // namespace cr::dictation
