#include "libs/policy/Values.h"

#include "libs/policy/Paths.h"
#include "libs/policy/Secrets.h"
#include "libs/policy/Text.h"

namespace cr::policy {
namespace {

constexpr qsizetype maxValueLength = 100'000;
constexpr qsizetype maxAlternatives = 64;

/// A text beside a copy in which quoted characters are blotted out, so that only bare ones act as syntax.
struct Masked {
    QString text;
    QString bare;

    void add(const QString &more, bool isQuoted)
    {
        text += more;
        bare += isQuoted ? QString(more.size(), u'_') : more;
    }
    Masked mid(qsizetype start, qsizetype size = -1) const
    {
        return {text.mid(start, size), bare.mid(start, size)};
    }
    Masked operator+(const Masked &other) const { return {text + other.text, bare + other.bare}; }
};

QString variableKey(const QString &name, Shell shell)
{
    return shell == Shell::Posix ? name : name.toUpper();
}

std::optional<QString> standardVariable(QString name, const Place &place)
{
    if (place.shell == Shell::PowerShell && isOneOf(name, u"TRUE FALSE NULL"))
        return u'$' + name.toLower();
    if (name.startsWith("ENV:"))
        name.remove(0, 4);
    if (isOneOf(name, u"HOME USERPROFILE"))
        return place.home;
    if (name == (place.shell == Shell::Cmd ? QString("CD") : QString("PWD")))
        return place.folder;
    if (isOneOf(name, u"SYSTEMDRIVE HOMEDRIVE"))
        return "c:";
    if (isOneOf(name, u"SYSTEMROOT WINDIR"))
        return "c:/Windows";
    if (name == "PROGRAMFILES")
        return "c:/Program Files";
    if (name == "HOMEPATH")
        return place.home.mid(place.home.indexOf(u'/'));
    if (name == "APPDATA")
        return place.home + "/AppData/Roaming";
    if (name == "LOCALAPPDATA")
        return place.home + "/AppData/Local";
    return std::nullopt;
}

Printed valueOfPiece(const Piece &piece, const Place &place, const RunScript &run, Value &value)
{
    if (piece.kind == Piece::Kind::Variable) {
        const QString key = variableKey(piece.text, place.shell);
        if (place.variables.contains(key)) {
            value.isCertain = false;
            return {place.variables[key], place.secrets[key]};
        }
        const bool isInherited =
            place.shell == Shell::PowerShell ? key.startsWith("ENV:") : key == key.toUpper();
        const bool isSecret = isInherited && isSecretName(key.section(u':', -1));
        return {standardVariable(key, place), isSecret ? QString(secret::variable) : QString()};
    }
    value.isCertain = false;
    const Printed output = run(piece.script);
    const bool isText = piece.kind == Piece::Kind::Output && output.text;
    return {isText ? std::optional(output.text->trimmed()) : std::nullopt, output.secret};
}

/// Fills in `value`'s flags, and returns its text.
Masked joinPieces(const Word &word, const Place &place, const RunScript &run, Value &value)
{
    Masked joined;
    for (const Piece &piece : word.pieces) {
        if (piece.kind == Piece::Kind::Text) {
            joined.add(piece.text, piece.isQuoted);
            continue;
        }
        const auto [text, secret] = valueOfPiece(piece, place, run, value);
        // In PowerShell `$key.Length` shows no key, nor does the condition before a block.
        const bool replacesValue =
            piece.kind == Piece::Kind::Opaque && containsAmong(piece.text.left(1), u".{");
        if (replacesValue || !secret.isEmpty())
            value.secret = secret;
        if (text && joined.text.size() + text->size() <= maxValueLength) {
            // What the environment gives is one path, whatever spaces it has.
            joined.add(*text, piece.isQuoted || value.isCertain || place.shell == Shell::PowerShell);
        } else {
            value.isKnown = value.isCertain = false;
            joined.add(piece.kind == Piece::Kind::Variable ? u'$' + piece.text : piece.text, true);
        }
    }
    return joined;
}

/// Splits the first `{a,b}`. Empty if there is none.
QList<Masked> splitBraces(const Masked &word)
{
    QList<QList<qsizetype>> open;
    for (qsizetype at = 0; at < word.bare.size(); ++at) {
        const QChar character = word.bare[at];
        if (character == u'{')
            open.append(QList<qsizetype>{at});
        if (open.isEmpty() || !isAmong(character, u",}"))
            continue;
        open.last().append(at);
        const QList<qsizetype> marks = character == u'}' ? open.takeLast() : QList<qsizetype>();
        if (marks.size() < 3 || marks.size() > maxAlternatives)
            continue;
        QList<Masked> alternatives;
        for (qsizetype index = 1; index < marks.size(); ++index) {
            const qsizetype start = marks[index - 1] + 1;
            alternatives.append(word.mid(0, marks[0]) + word.mid(start, marks[index] - start) +
                                word.mid(at + 1));
        }
        return alternatives;
    }
    return {};
}

QList<Masked> expandBraces(const Masked &word)
{
    constexpr qsizetype maxLength = 1000;
    QList<Masked> words{word};
    for (qsizetype at = 0;
         at < words.size() && words.size() < maxAlternatives && word.text.size() < maxLength;) {
        const QList<Masked> alternatives = splitBraces(words[at]);
        if (alternatives.isEmpty())
            ++at;
        else
            words = words.mid(0, at) + alternatives + words.mid(at + 1);
    }
    return words;
}

QList<Masked> splitAtBlanks(const Masked &word)
{
    QList<Masked> fields;
    qsizetype start = 0;
    for (qsizetype at = 0; at <= word.bare.size(); ++at) {
        if (at < word.bare.size() && !isAmong(word.bare[at], u" \t\n"))
            continue;
        if (at > start)
            fields.append(word.mid(start, at - start));
        start = at + 1;
    }
    return fields;
}

Value completed(Value value, const Masked &word, const Place &place)
{
    const bool isPosix = place.shell == Shell::Posix;
    value.text = word.text;
    value.hasWildcard = containsAmong(isPosix ? word.bare : word.text, isPosix ? u"*?[" : u"*?");
    value.isList = !isPosix && word.bare.contains(u',');
    if (isPosix && word.bare.startsWith(u'~')) {
        const QString user = word.text.section(u'/', 0, 0).mid(1);
        const QString rest = word.text.mid(user.size() + 1);
        if (user.isEmpty())
            value.text = place.variables.value("HOME", place.home).value_or(unknownFolder.toString()) + rest;
        else if (user == "+")
            value.text = place.folder + rest;
        else if (isName(user))
            value.text = "/home/" + user + rest;
    }
    if (value.text.contains(unknownHome))
        value.isCertain = false;
    return value;
}

} // namespace

QString Place::pathOf(const QString &text) const
{
    // PowerShell leaves `~` to its commands, which expand it even in quotes.
    if (shell == Shell::PowerShell && text.startsWith(u'~') && (text.size() == 1 || isAmong(text[1], u"/\\")))
        return plainPath(home + text.mid(1), folder, true);
    return plainPath(text, folder, shell != Shell::Posix);
}

QString Place::meantPathOf(const Value &value) const
{
    static const QRegularExpression temporary(
        R"(^((\$env:|\$|%)(TEMP|TMP|TMPDIR)%?|\$\{TMPDIR[^}]*\})(?=[/\\]))",
        QRegularExpression::CaseInsensitiveOption);
    QString text = meantText(value, shell);
    if (containsAmong(text.left(1), u"$%"))
        text.replace(temporary, "/tmp");
    return pathOf(text.replace(u'\\', u'/'));
}

std::optional<QString> Place::inWorkspace(const QString &plain) const
{
    if (!isAbsolute(plain))
        return isWithin(plain, "..") ? std::nullopt : std::optional(plain);
    const QString &top = workspace.isEmpty() && !isSystemPath(folder) && !isRoot(folder) ? folder : workspace;
    if (!isWithin(plain, top))
        return std::nullopt;
    return plain.mid(top.size() + (top.endsWith(u'/') ? 0 : 1));
}

void Place::assign(const QString &name, const std::optional<QString> &value, const QString &secret)
{
    secrets.insert(variableKey(name, shell), secret);
    variables.insert(variableKey(name, shell), value);
}

Values expand(const Word &word, const Place &place, const RunScript &run)
{
    Value value{.source = word.source};
    const Masked joined = joinPieces(word, place, run, value);
    const bool hasBraces =
        place.shell == Shell::Posix && joined.bare.contains(u'{') && joined.bare.contains(u',');
    if (joined.text.isEmpty() || (value.isCertain && !hasBraces))
        return {completed(value, joined, place)};
    value.isCertain = false;
    Values values;
    for (const Masked &alternative : hasBraces ? expandBraces(joined) : QList{joined}) {
        for (const Masked &field : splitAtBlanks(alternative))
            values.append(completed(value, field, place));
    }
    return values;
}

Value expandWhole(const Word &word, const Place &place, const RunScript &run)
{
    Value value{.source = word.source};
    const Masked joined = joinPieces(word, place, run, value);
    return completed(value, joined, place);
}

QString meantText(const Value &value, Shell shell)
{
    const bool hasLostSeparators = shell == Shell::Posix &&
                                   value.source.count(u'\\') > value.source.count("\\ ") &&
                                   !value.text.contains(u'\\') && !value.text.contains(u'/');
    return hasLostSeparators ? QString(value.source).remove(u'"').remove(u'\'') : value.text;
}

bool hasKnownName(const Value &path)
{
    const QString name = lastSegment(path.text);
    return path.isKnown || (name != path.text && !name.isEmpty() && !containsAmong(name, u"$%!`(){}"));
}

QStringList textsOf(const Values &values)
{
    QStringList texts;
    for (const Value &value : values)
        texts.append(value.text);
    return texts;
}

bool areCertain(const Values &values)
{
    return std::ranges::all_of(values, &Value::isCertain);
}

} // namespace cr::policy
