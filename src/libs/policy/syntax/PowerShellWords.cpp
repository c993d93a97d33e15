#include "libs/policy/syntax/PowerShellParser.h"

namespace cr::policy {
namespace {

// PowerShell takes typographic quotes and dashes for the plain ones.
constexpr QStringView singleQuotes = u"'\u2018\u2019\u201a\u201b";
constexpr QStringView doubleQuotes = u"\"\u201c\u201d\u201e";
constexpr QStringView longDashes = u"\u2013\u2014\u2015";

QChar escapedByBacktick(QChar letter)
{
    const qsizetype index = QStringView(u"nrt").indexOf(letter);
    return index < 0 ? letter : QStringView(u"\n\r\t")[index];
}

} // namespace

bool PowerShellParser::seesValue() const
{
    return seesAmong(u"$({[@") || seesAmong(singleQuotes) || seesAmong(doubleQuotes);
}

Word PowerShellParser::readArgument(Command &command)
{
    const qsizetype start = m_at;
    Word word;
    const Nesting nesting(*this);
    bool startsClosed = seesValue() && !seesAmong(u"$[@");
    if (seesValue() && peek() != u'[')
        readValue(word, command);
    else if (seesAmong(longDashes) && !next().isNull())
        word.addCharacter(u'-', false);
    while (!seesStatementEnd() && !peek().isSpace() && !seesAmong(u"<>")) {
        if (seesAmong(u"({"))
            break;
        // In `"$a"/` the slash is an argument of its own, which its writer cannot have meant.
        if (std::exchange(startsClosed, false) && !seesAmong(u",`"))
            word.pieces.push_back({.kind = Piece::Kind::Opaque});
        if (readString(word) || (seesAmong(u"$@") && readGroup(word)))
            continue;
        if (peek() == u'$')
            readVariable(word, false);
        else if (sees(u"`\n") || sees(u"`\r"))
            break;
        else if (take(u"`"))
            word.addCharacter(next(), true);
        else
            word.addCharacter(next(), false);
    }
    word.source = since(start);
    return word;
}

void PowerShellParser::readValue(Word &word, Command &command)
{
    if (peek() == u'[') {
        readBrackets(word);
    } else if (!readString(word) && !readGroup(word)) {
        // `@name` spreads a variable over several parameters.
        if (take(u"@"))
            word.pieces.push_back({Piece::Kind::Opaque, u'@' + takeName()});
        else
            readVariable(word, false);
    }
    readMembers(word, command);
}

bool PowerShellParser::readGroup(Word &word)
{
    const qsizetype start = m_at;
    Piece piece{.kind = Piece::Kind::Opaque, .isQuoted = true};
    if (take(u"$(") || take(u"@(") || take(u"(")) {
        piece.kind = Piece::Kind::Output;
        piece.script = readStatements(u")");
    } else if (take(u"@{")) {
        piece.script = readHashTable();
    } else if (take(u"{")) {
        piece.script = readStatements(u"}");
    } else {
        return false;
    }
    piece.text = since(start);
    word.pieces.push_back(std::move(piece));
    return true;
}

bool PowerShellParser::readString(Word &word)
{
    const bool opensLine = isAmong(peek(2), u"\r\n");
    if (opensLine && take(u"@'")) {
        const qsizetype start = m_at;
        while (!atEnd() && !sees(u"\n'@"))
            next();
        word.addText(since(start).trimmed(), true);
        expect(u"\n'@");
    } else if (opensLine && take(u"@\"")) {
        readExpanding(word, true);
    } else if (seesAmong(doubleQuotes)) {
        next();
        readExpanding(word, false);
    } else if (seesAmong(singleQuotes)) {
        // A doubled quote stands for one.
        for (bool isFirst = true; seesAmong(singleQuotes); isFirst = false) {
            const QChar quote = next();
            word.addText((isFirst ? QString() : QString(quote)) + takeUntil(singleQuotes), true);
            if (next().isNull())
                mark(Fit::Broken);
        }
    } else {
        return false;
    }
    return true;
}

void PowerShellParser::readExpanding(Word &word, bool isHereString)
{
    word.addText({}, true);
    while (!atEnd()) {
        if (isHereString && take(u"\n\"@"))
            return;
        if (!isHereString && seesAmong(doubleQuotes)) {
            next();
            if (!seesAmong(doubleQuotes))
                return;
            word.addCharacter(next(), true);
        } else if (sees(u"$(")) {
            readGroup(word);
        } else if (peek() == u'$') {
            readVariable(word, true);
        } else {
            word.addCharacter(take(u"`") ? escapedByBacktick(next()) : next(), true);
        }
    }
    mark(Fit::Broken);
}

void PowerShellParser::readVariable(Word &word, bool isQuoted)
{
    next();
    QString name;
    if (take(u"{")) {
        name = takeUntil(u"}");
        expect(u"}");
    } else if (seesAmong(u"?$^")) {
        name = next();
    } else {
        name = takeName();
        if (!name.isEmpty() && peek() == u':' && isNameCharacter(peek(1))) {
            name += next();
            name += takeName();
        }
    }
    if (name.isEmpty())
        word.addCharacter(u'$', true);
    else
        word.pieces.push_back({Piece::Kind::Variable, name, isQuoted});
}

void PowerShellParser::readMembers(Word &word, Command &command)
{
    for (;;) {
        if (peek() == u'[') {
            readBrackets(word);
            continue;
        }
        const bool seesMember = peek() == u'.' && (isNameCharacter(peek(1)) || isAmong(peek(1), u"$('\""));
        if (!take(u"::") && !(seesMember && take(u".")))
            return;
        const QString name = takeName().toLower();
        if (name.isEmpty() && peek() == u'$')
            readVariable(word, true);
        else if (name.isEmpty() && !readString(word))
            readGroup(word);
        // `$PWD.Path` and `(Get-Item .).FullName` are the folder itself.
        if (!isOneOf(name, u"path fullname"))
            word.pieces.push_back({Piece::Kind::Opaque, u'.' + name});
        if (seesAmong(u"({")) {
            command.methods.append(name);
            readGroup(word);
        }
    }
}

/// A type or an index.
void PowerShellParser::readBrackets(Word &word)
{
    const qsizetype start = m_at;
    int open = 0;
    do {
        if (readString(word) || readGroup(word))
            continue;
        if (seesStatementEnd()) {
            mark(Fit::Broken);
            break;
        }
        const QChar character = next();
        open += character == u'[' ? 1 : 0;
        open -= character == u']' ? 1 : 0;
    } while (open > 0);
    word.pieces.push_back({Piece::Kind::Opaque, since(start)});
}

} // namespace cr::policy
