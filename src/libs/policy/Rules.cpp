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

QString spelledWords(const Part &part, Shell shell)
{
    QStringList words;
    for (const Value &word : part.words)
        words.append(spelled(word, shell));
    const bool needsCallOperator = shell == Shell::PowerShell && words[0].startsWith(u'\'');
    if (needsCallOperator)
        words.prepend("&");
    return words.join(u' ');
}

bool isHidden(QChar character)
{
    return character.category() == QChar::Other_Control || character.category() == QChar::Other_Format;
}

bool readsBack(const QString &words, const Part &part, Shell shell, Context context)
{
    context.shells = {shell};
    const Reading again = readingsOf(words, context).constFirst();
    return again.parts.size() == 1 && textsOf(again.parts[0].words) == textsOf(part.words);
}

Level levelAlone(const QString &words, Preset preset, Shell shell, Context context)
{
    context.shells = {shell};
    context.preset = preset;
    return judgeCommand(words, context).level;
}

QString inFolder(const QString &folder, const QString &words, Shell shell)
{
    if (folder.isEmpty())
        return words;
    const QString path = isAmong(folder[0], u"-+~") ? "./" + folder : folder;
    return QString("cd %1 && %2").arg(spelled({.text = path, .source = u'"' + path + u'"'}, shell), words);
}

/// The part at `index`, after the parts on whose outcome it depends.
QString withConditions(const Reading &reading, qsizetype index)
{
    const QList<Part> &parts = reading.parts;
    qsizetype first = index;
    while (first > 0 && parts[first].link != Link::Then)
        --first;
    while (first < index && parts[first].changesFolder && parts[first + 1].link == Link::And)
        ++first;
    const QStringList links{"; ", " && ", " || ", " | "};
    QString words = spelledWords(parts[first], reading.shell);
    for (qsizetype at = first + 1; at <= index; ++at)
        words += links[static_cast<int>(parts[at].link)] + spelledWords(parts[at], reading.shell);
    return inFolder(parts[first].folder, words, reading.shell);
}

/// In `a && cd b; c`, where `c` runs depends on how `a` ends.
bool hasUnsureFolder(const QList<Part> &parts)
{
    bool mayHaveMoved = false;
    bool hasCondition = false;
    for (const Part &part : parts) {
        if (mayHaveMoved && (part.link == Link::Then || part.link == Link::Or))
            return true;
        hasCondition = part.link == Link::Or || (hasCondition && part.link != Link::Then);
        mayHaveMoved = mayHaveMoved || (part.changesFolder && hasCondition);
        hasCondition = hasCondition || !part.changesFolder;
    }
    return false;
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

/// What one part needs. Either rule approves it.
struct Need {
    QString rule;
    /// The one that is stored. For a push and the like, `a && b` does not allow `b` alone.
    QString narrowest;
};

QList<Need> needsOf(const QString &command, const Context &context)
{
    const QList<Reading> readings = readingsOf(command, context);
    const Verdict verdict = verdictOf(command, readings, context);
    const Reading &likeliest = readings[0];
    if (verdict.level > Level::Log || !verdict.isUnderstood || verdict.namesUs || !likeliest.isPlain ||
        likeliest.leavesWorkspace || hasUnsureFolder(likeliest.parts))
        return {};
    if (!std::all_of(readings.begin() + 1, readings.end(),
                     [&](const Reading &other) { return addsNothing(other, likeliest); }))
        return {};

    const bool onlyMoves = std::ranges::all_of(likeliest.parts, &Part::changesFolder);
    const Shell shell = likeliest.shell;
    QList<Need> needs;
    for (qsizetype index = 0; index < likeliest.parts.size(); ++index) {
        const Part &part = likeliest.parts[index];
        if (part.changesFolder && !onlyMoves)
            continue;
        const QString words = spelledWords(part, shell);
        const QString rule = inFolder(part.folder, words, shell);
        const Level alone = levelAlone(words, Preset::Full, shell, context);
        // A rule does not know what feeds it, so at the end of a pipe it must be known only to read.
        if (alone > Level::Log || std::ranges::any_of(rule, isHidden) ||
            !readsBack(words, part, shell, context) ||
            (part.readsPipe && levelAlone(words, Preset::ReadOnly, shell, context) > Level::Log))
            return {};
        needs.append({rule, alone == Level::Log ? withConditions(likeliest, index) : rule});
    }
    return needs;
}

} // namespace

QStringList rulesFor(const QString &command, const Context &context)
{
    QStringList rules;
    for (const Need &need : needsOf(command, context))
        rules.append(need.narrowest);
    rules.removeDuplicates();
    return rules;
}

bool isAllowed(const QString &command, const QStringList &rules, const Context &context)
{
    const QList<Need> needs = needsOf(command, context);
    return !needs.isEmpty() && std::ranges::all_of(needs, [&](const Need &need) {
        return rules.contains(need.rule) || rules.contains(need.narrowest);
    });
}

} // namespace cr::policy
