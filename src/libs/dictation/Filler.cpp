#include "libs/dictation/Filler.h"

#include <QRegularExpression>

namespace cr::dictation {
namespace {

constexpr char wordStart[] = R"((?<![\w'’-]))";
constexpr char wordEnd[] = R"((?![\w'’-]))";
constexpr char makingVerbs[] = "add|build|create|design|implement|write";
constexpr char prepositions[] = "to|for|with|of|in|on|at|from";

QRegularExpression unicodePattern(const QString &pattern)
{
    return QRegularExpression(pattern, QRegularExpression::UseUnicodePropertiesOption);
}

/// Captures nothing. Not in capitals: those are abbreviations.
QString fillerPattern()
{
    // "Um" and "er" are words in other languages, and "um" is a unit, so these need a pause after them.
    const QString sound = R"((?:[Uu]+m+|[Uu]+h+m*|[Ee]+r+m*|[Aa]+h+|[Hh]+m{2,}))";
    const QString aside = "(?:[Yy]ou know|[Bb]asically|[Yy]ou see)";
    const QString pause = R"((?:,|\.{3}|…) *)";
    const QString run = QString("(?:(?:%1|%2)%3)+").arg(sound, aside, pause);
    return QStringList{
        R"(\A *(?:(?i:ok(?:ay)? so), *(?:)" + run + ")?|" + run + u')', R"((?<=[.!?] ))" + run,
        R"((?<!\b[mnc]m|\d), +)" + run + R"((?!(?:and |or )?(?:[mnc]m|sie|es)\b))",
        R"(, +(?:you know|you see)(?=\.(?:\s|\z)|\z))",
        // "Uh oh" and "uh huh" say something.
        QString(wordStart) +
            R"((?<![Uu]h |the |to |named |called )(?:[Uu]h+|[Uu]mm+|[Ee]rm) (?!(?:oh|huh|uh)\b))"}
        .join(u'|');
}

/// Without its comma, "No, um, tests first" would say the opposite.
bool needsComma(const QString &before, const QString &after)
{
    static const QRegularExpression unfinished =
        unicodePattern(QString("(?i)%1(?:the|an?|my|is|are|and|to|of)\\z").arg(QString(wordStart)));
    static const QRegularExpression refusal = unicodePattern(R"((?i)(?:\b(?:no|not|never)|n['’]t)\z)");
    static const QRegularExpression goesOn =
        unicodePattern(QString(R"(\A(?:%1) )").arg(QString(prepositions)));
    return !before.contains(unfinished) && (before.contains(refusal) || !after.contains(goesOn));
}

/// Only a word that is surely English gets the dropped word's capital: "Npm" is no command.
QString asSentenceStart(const QString &text)
{
    static const QRegularExpression opener = unicodePattern(
        QString(R"(\A(?:%1|fix|please|can|could|the|this|it|we|what|why|how|check|use|now|then) )")
            .arg(QString(makingVerbs)));
    return text.contains(opener) ? text.left(1).toUpper() + text.mid(1) : text;
}

QString withoutPauses(const QString &prose)
{
    static const QRegularExpression filler = unicodePattern(fillerPattern());
    QString kept;
    QString rest = prose;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : filler.globalMatch(prose)) {
        kept += rest.left(match.capturedStart() - done);
        done = match.capturedEnd();
        rest = prose.mid(done);
        const QString dropped = match.captured().trimmed();
        if (dropped.front().isUpper())
            rest = asSentenceStart(rest);
        else if (dropped.front() == u',' && !rest.isEmpty() && rest.front() != u'.')
            kept += needsComma(kept, rest) ? QString(", ") : QString(" ");
    }
    return kept + rest;
}

/// Only those that no English sentence has: "log in in the header" and "test the test the bot wrote" are
/// meant.
QString withoutRepeats(const QString &prose)
{
    static const QRegularExpression repeat = unicodePattern(
        QString(R"((?i)%1(the|we|(?:%3) the|(?:can|could) you|(?:i|we) (?:want|need) to)(?: \1%2)+)")
            .arg(QString(wordStart), QString(wordEnd), QString(prepositions)));
    // Elsewhere the first may be a variable: "give a a default".
    static const QRegularExpression article =
        unicodePattern(QString(R"(%1((?i:%3) (an?))(?: \2%2)+)")
                           .arg(QString(wordStart), QString(wordEnd), QString(makingVerbs)));
    return QString(prose).replace(repeat, R"(\1)").replace(article, R"(\1)");
}

} // namespace

QString withoutFiller(const QString &prose)
{
    // There the filler may be what the prompt is about.
    static const QRegularExpression aboutWording = unicodePattern(
        R"((?i)\b(?:typos?|words?|phrases?|fillers?|says?|reads|replace|rename|duplicated?|doubled?|repeated)\b)");
    return prose.contains(aboutWording) ? prose : withoutRepeats(withoutPauses(prose));
}

} // namespace cr::dictation
