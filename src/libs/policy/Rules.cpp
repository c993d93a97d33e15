#include "libs/policy/Rules.h"

#include "libs/policy/Reading.h"
#include "libs/policy/Text.h"

namespace cr::policy {
namespace {

QString spelled(const Value &word, Shell shell)
{
    const bool isPosix = shell == Shell::Posix;
    const auto isSafe = [&](QChar each) {
        return isNameCharacter(each) || isAmong(each, isPosix ? u"-./:=+,@%^" : u"-./:=+\\*?~");
    };
    if (!word.text.isEmpty() && std::ranges::all_of(word.text, isSafe))
        return word.text;
    // Quoting would change what these mean.
    if ((isPosix && word.hasWildcard) || word.isList || shell == Shell::Cmd)
        return word.source;
    return u'\'' + QString(word.text).replace("'", isPosix ? QString("'\\''") : QString("''")) + u'\'';
}

QString ruleOf(const Part &part, Shell shell)
{
    QStringList words;
    for (const Value &word : part.words)
        words.append(spelled(word, shell));
    const bool needsCallOperator = shell == Shell::PowerShell && words[0].startsWith(u'\'');
    if (needsCallOperator)
        words.prepend("&");
    return words.join(u' ');
}

/// Whether the rule can be shown as it is, and reads back as the same words.
bool isFaithful(const QString &rule, const Part &part, Shell shell, Context context)
{
    const auto isHidden = [](QChar each) {
        return each.category() == QChar::Other_Control || each.category() == QChar::Other_Format;
    };
    context.shells = {shell};
    const Reading again = readingsOf(rule, context).constFirst();
    return std::ranges::none_of(rule, isHidden) && again.parts.size() == 1 &&
           textsOf(again.parts[0].words) == textsOf(part.words);
}

/// A rule knows neither its folder nor what feeds it. So after a `cd` it may not be known to write, and at
/// the end of a pipe it must be known only to read.
bool fitsItsPlace(const QString &rule, const Part &part, bool hasMoved, Shell shell, Context context)
{
    context.shells = {shell};
    context.preset = Preset::ReadOnly;
    const Level maximum = part.readsPipe ? Level::Log : Level::Ask;
    return !(part.readsPipe || hasMoved) || judgeCommand(rule, context).level <= maximum;
}

/// Each part without the characters that one shell takes as syntax and another as text.
QStringList skeletonOf(const Reading &reading)
{
    QStringList parts;
    for (const Part &part : reading.parts) {
        parts.append(textsOf(part.words).join(QString()));
        parts.last().removeIf([](QChar each) { return each.isSpace() || isAmong(each, u"'\"\\;^"); });
    }
    return parts;
}

/// Another shell may run the approved parts joined into one, as cmd does with `a; b`. It may not find a word
/// or the start of a command that the likeliest reading does not have, as cmd does in `a # & b`.
bool addsNothing(const Reading &other, const Reading &likeliest)
{
    QStringList approved = skeletonOf(likeliest);
    for (const QString &part : skeletonOf(other)) {
        QString joined;
        while (joined.size() < part.size() && !approved.isEmpty())
            joined += approved.takeFirst();
        if (joined != part)
            return false;
    }
    return other.isPlain;
}

} // namespace

QStringList rulesFor(const QString &command, const Context &context)
{
    const QList<Reading> readings = readingsOf(command, context);
    const Verdict verdict = verdictOf(command, readings, context);
    const Reading &likeliest = readings[0];
    if (verdict.level > Level::Log || !verdict.isUnderstood || verdict.namesUs || !likeliest.isPlain ||
        likeliest.leavesWorkspace)
        return {};
    if (!std::all_of(readings.begin() + 1, readings.end(),
                     [&](const Reading &other) { return addsNothing(other, likeliest); }))
        return {};

    const bool onlyMoves = std::ranges::all_of(likeliest.parts, &Part::changesFolder);
    QStringList rules;
    bool hasMoved = false;
    for (const Part &part : likeliest.parts) {
        hasMoved = hasMoved || part.changesFolder;
        if (part.changesFolder && !onlyMoves)
            continue;
        rules.append(ruleOf(part, likeliest.shell));
        if (!isFaithful(rules.last(), part, likeliest.shell, context) ||
            !fitsItsPlace(rules.last(), part, hasMoved, likeliest.shell, context))
            return {};
    }
    rules.removeDuplicates();
    return rules;
}

bool isAllowed(const QString &command, const QStringList &rules, const Context &context)
{
    const QStringList needed = rulesFor(command, context);
    return !needed.isEmpty() &&
           std::ranges::all_of(needed, [&](const QString &rule) { return rules.contains(rule); });
}

} // namespace cr::policy
