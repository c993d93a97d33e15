#include "libs/policy/syntax/PosixParser.h"

namespace cr::policy {
namespace {

/// Takes up to `maximum` digits from `at` on.
char32_t takeCodePoint(QStringView text, qsizetype &at, int base, int maximum)
{
    char32_t code = 0;
    for (; maximum > 0 && at < text.size(); --maximum, ++at) {
        const qsizetype digit = QStringView(u"0123456789abcdef").left(base).indexOf(text[at].toLower());
        if (digit < 0)
            break;
        code = code * static_cast<char32_t>(base) + static_cast<char32_t>(digit);
    }
    return code;
}

} // namespace

QString withoutEscapes(QStringView text)
{
    QString plain;
    for (qsizetype at = 0; at < text.size();) {
        const QChar character = text[at++];
        if (character != u'\\' || at == text.size()) {
            plain += character;
            continue;
        }
        const QChar letter = text[at];
        const qsizetype simple = QStringView(u"abefnrtv\\'\"").indexOf(letter);
        const qsizetype hex = QStringView(u"xuU").indexOf(letter);
        char32_t code = U'\\';
        if (simple >= 0) {
            code = QStringView(u"\a\b\x1b\f\n\r\t\v\\'\"")[simple].unicode();
            ++at;
        } else if (hex >= 0) {
            code = takeCodePoint(text, ++at, 16, 2 << hex);
        } else if (isAmong(letter, u"01234567")) {
            code = takeCodePoint(text, at, 8, 3);
        }
        plain += QString::fromUcs4(&code, 1);
    }
    return plain;
}

bool PosixParser::seesWord() const
{
    return !atEnd() && (!seesAmong(u" \t\r\n;&|()<>") || sees(u"<(") || sees(u">("));
}

Word PosixParser::readWord()
{
    const Nesting nesting(*this);
    const qsizetype start = m_at;
    Word word;
    while (seesWord()) {
        if (take(u"\\\n") || readExpansion(word, false))
            continue;
        if (take(u"<(") || take(u">(")) {
            word.pieces.push_back({Piece::Kind::Opaque, "<(...)", true, readList(u")")});
        } else if (seesAmong(u"?*+@!") && peek(1) == u'(') {
            word.addCharacter(next(), false);
            word.pieces.push_back(readOpaque(u'(', u')'));
        } else if (take(u"\\")) {
            word.addCharacter(atEnd() ? u'\\' : next(), true);
        } else if (take(u"'")) {
            word.addText(takeUntil(u"'"), true);
            expect(u"'");
        } else if (take(u"\"")) {
            readExpanding(word, u'"');
        } else {
            word.addCharacter(next(), false);
        }
    }
    word.source = since(start);
    return word;
}

/// The inside of double quotes, or with no closer a here-document.
void PosixParser::readExpanding(Word &word, QChar closer)
{
    word.addText({}, true);
    while (!atEnd() && (closer.isNull() || peek() != closer)) {
        if (take(u"\\\n") || readExpansion(word, true))
            continue;
        if (peek() == u'\\' && (isAmong(peek(1), u"$`\\") || (!closer.isNull() && peek(1) == closer)))
            next();
        word.addCharacter(next(), true);
    }
    if (!closer.isNull())
        expect(QStringView(&closer, 1));
}

bool PosixParser::readExpansion(Word &word, bool isQuoted)
{
    if (take(u"$"))
        readDollar(word, isQuoted);
    else if (take(u"`"))
        readBackticks(word, isQuoted);
    else
        return false;
    return true;
}

void PosixParser::readDollar(Word &word, bool isQuoted)
{
    using enum Piece::Kind;
    const qsizetype start = m_at - 1;
    if (seesArithmetic()) {
        word.pieces.push_back(readOpaque(u'(', u')'));
    } else if (take(u"(")) {
        Script script = readList(u")");
        word.pieces.push_back({Output, since(start), isQuoted, std::move(script)});
    } else if (peek() == u'{') {
        readBraced(word, isQuoted);
    } else if (!isQuoted && take(u"'")) {
        readEscapedString(word);
    } else if (peek().isDigit() || seesAmong(u"@*#?$!-")) {
        word.pieces.push_back({Variable, QString(next()), isQuoted});
    } else if (isNameCharacter(peek())) {
        word.pieces.push_back({Variable, takeName(), isQuoted});
    } else if (isQuoted || peek() != u'"') {
        word.addCharacter(u'$', true);
    }
}

void PosixParser::readBraced(Word &word, bool isQuoted)
{
    const qsizetype start = m_at;
    next();
    const QString name = takeName();
    const bool keepsValue = peek() == u'}' || (isOneOf(name, u"HOME PWD") && (sees(u":?") || sees(u":-")));
    m_at = start;
    Piece piece = readOpaque(u'{', u'}');
    if (keepsValue && piece.script.empty())
        piece = {Piece::Kind::Variable, name, isQuoted};
    word.pieces.push_back(std::move(piece));
}

void PosixParser::readBackticks(Word &word, bool isQuoted)
{
    const qsizetype start = m_at - 1;
    QString inner;
    while (!atEnd() && peek() != u'`') {
        if (peek() == u'\\' && (isAmong(peek(1), u"$`\\") || (isQuoted && peek(1) == u'"')))
            next();
        inner += next();
    }
    expect(u"`");
    Parsed parsed = PosixParser(inner, m_depth).parse();
    mark(parsed.fit);
    word.pieces.push_back({Piece::Kind::Output, since(start), isQuoted, std::move(parsed.script)});
}

void PosixParser::readEscapedString(Word &word)
{
    const qsizetype start = m_at;
    while (!atEnd() && peek() != u'\'') {
        if (next() == u'\\')
            next();
    }
    // The shell ends the string at a NUL.
    word.addText(withoutEscapes(since(start)).section(QChar::Null, 0, 0), true);
    expect(u"'");
}

/// `((a) | b)` is two subshells: arithmetic's parentheses close together.
bool PosixParser::seesArithmetic() const
{
    if (!sees(u"(("))
        return false;
    constexpr qsizetype maxLength = 1000;
    int open = 0;
    for (qsizetype ahead = 1; ahead < maxLength && m_at + ahead < m_text.size(); ++ahead) {
        open += peek(ahead) == u'(' ? 1 : 0;
        if (peek(ahead) == u')' && --open == 0)
            return peek(ahead + 1) == u')';
    }
    return false;
}

/// Reads from an opener to its closer, and keeps only the commands that are substituted in between.
Piece PosixParser::readOpaque(QChar opener, QChar closer)
{
    const Nesting nesting(*this);
    const qsizetype start = m_at;
    Word inside;
    int open = 0;
    do {
        if (atEnd()) {
            mark(Fit::Broken);
            break;
        }
        if (readExpansion(inside, false))
            continue;
        const QChar character = next();
        if (character == u'\\') {
            next();
        } else if (character == u'"') {
            readExpanding(inside, u'"');
        } else if (character == u'\'') {
            // Within double quotes these quotes would not hold a substitution back.
            readExpanding(inside, u'\'');
        } else if (isAmong(character, u"<>") && opener == u'(' && take(u"(")) {
            inside.pieces.push_back({.script = readList(u")")});
        } else if (character == closer) {
            --open;
        } else if (character == opener && (open == 0 || opener == u'(')) {
            ++open;
        }
    } while (open > 0);
    Piece piece{Piece::Kind::Opaque, since(start)};
    for (Piece &each : inside.pieces)
        std::ranges::move(each.script, std::back_inserter(piece.script));
    return piece;
}

void PosixParser::readHereDocuments()
{
    for (const HereDocument &document : std::exchange(m_hereDocuments, {})) {
        QString text;
        for (;;) {
            if (atEnd()) {
                mark(Fit::Broken);
                break;
            }
            if (document.stripsTabs)
                skipAmong(u"\t");
            const QString line = takeUntil(u"\n");
            take(u"\n");
            if (line == document.end || line == document.end + u'\r')
                break;
            text += line + u'\n';
        }
        if (document.isLiteral) {
            document.text->addText(text, true);
            continue;
        }
        PosixParser inner(text, m_depth);
        inner.readExpanding(*document.text, {});
        mark(inner.finish({}).fit);
    }
}

} // namespace cr::policy
