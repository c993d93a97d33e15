#include "libs/policy/syntax/PosixParser.h"

namespace cr::policy {
namespace {

constexpr QStringView posixWordEnds = u" \t\r\n;&|()<>";

/// `$x = 1`, `$env:X` and `$x.Length` would run a variable here.
bool startsLikePowerShell(const std::vector<Word> &words)
{
    if (words.empty() || !words[0].source.startsWith(u'$'))
        return false;
    const QString &first = words[0].source;
    const auto *const end = std::find_if_not(first.begin() + 1, first.end(), isNameCharacter);
    if (end != first.end())
        return end != first.begin() + 1 && isAmong(*end, u":.=[");
    return words.size() > 1 && isOneOf(words[1].source, u"= +=");
}

} // namespace

Parsed parsePosix(const QString &text)
{
    return PosixParser(text).parse();
}

Script PosixParser::readList(QStringView closer)
{
    const Nesting nesting(*this);
    Script script;
    Link link = Link::Then;
    for (skipLines(); !takeCloser(closer); skipLines()) {
        if (takeKeyword(u"then else elif do !"))
            continue;
        const qsizetype start = m_at;
        Command command = readCommand();
        if (m_at == start) {
            mark(Fit::Broken);
            next();
            continue;
        }
        command.link = link;
        link = takeLink().value_or(Link::Then);
        if (link == Link::Then && take(u"&"))
            command.isSubshell = true;
        else if (link == Link::Then && !sees(u";;") && !sees(u";&"))
            take(u";");
        command.isSubshell |= link == Link::Pipe || command.link == Link::Pipe;
        script.push_back(std::move(command));
    }
    if (link != Link::Then)
        mark(Fit::Broken);
    return script;
}

bool PosixParser::takeCloser(QStringView closer)
{
    if (atEnd()) {
        if (!closer.isEmpty())
            mark(Fit::Broken);
        return true;
    }
    if (closer == u";;")
        return take(u";;&") || take(u";;") || take(u";&") || peekUntil(posixWordEnds) == "esac";
    return closer == u")" ? take(closer) : takeKeyword(closer);
}

bool PosixParser::takeKeyword(QStringView keywords)
{
    const QString word = peekUntil(posixWordEnds);
    return isOneOf(word, keywords) && take(word);
}

void PosixParser::skipBlanks()
{
    do
        skipAmong(u" \t\r");
    while (take(u"\\\n") || take(u"\\\r\n"));
    if (peek() == u'#')
        takeUntil(u"\n");
}

void PosixParser::skipLines()
{
    for (skipBlanks(); take(u"\n"); skipBlanks())
        readHereDocuments();
}

Command PosixParser::readCommand()
{
    const Nesting nesting(*this);
    const qsizetype start = m_at;
    Command command;
    // As a keyword, `time` may stand before a group.
    if (takeKeyword(u"time coproc")) {
        skipBlanks();
        if (seesAmong(u"-") && !takeKeyword(u"-p"))
            m_at = start;
        skipBlanks();
        if (takeKeyword(u"!"))
            skipBlanks();
    }
    if (readCompound(command)) {
        for (skipBlanks(); readRedirection(command);)
            skipBlanks();
        command.source = since(start).trimmed();
        return command;
    }
    readSimple(command);
    if (startsLikePowerShell(command.words))
        mark(Fit::Foreign);
    return command;
}

bool PosixParser::readCompound(Command &command)
{
    if (seesArithmetic()) {
        command.isExpression = true;
        command.words.push_back({.pieces = {readOpaque(u'(', u')')}});
    } else if (take(u"(")) {
        command.isSubshell = true;
        command.body = readList(u")");
    } else if (takeKeyword(u"{")) {
        command.body = readList(u"}");
    } else if (takeKeyword(u"if")) {
        command.body = readList(u"fi");
    } else if (takeKeyword(u"while until")) {
        command.body = readList(u"done");
    } else if (takeKeyword(u"for select")) {
        readLoopHead(command);
        command.body = readList(u"done");
    } else if (takeKeyword(u"case")) {
        readCase(command);
    } else if (takeKeyword(u"[[")) {
        readTest(command);
    } else if (takeKeyword(u"function")) {
        skipBlanks();
        readFunction(command, takeUntil(posixWordEnds));
    } else {
        if (isOneOf(peekUntil(posixWordEnds), u"} fi done esac"))
            mark(Fit::Broken);
        return false;
    }
    return true;
}

void PosixParser::readLoopHead(Command &command)
{
    command.isExpression = true;
    skipBlanks();
    if (seesArithmetic())
        command.words.push_back({.pieces = {readOpaque(u'(', u')')}});
    else
        command.assignments.push_back({takeName(), {.pieces = {{.kind = Piece::Kind::Opaque}}}});
    skipLines();
    if (takeKeyword(u"in")) {
        for (skipBlanks(); seesWord(); skipBlanks())
            command.words.push_back(readWord());
    }
    take(u";");
}

void PosixParser::readCase(Command &command)
{
    command.isExpression = true;
    skipBlanks();
    command.words.push_back(readWord());
    skipLines();
    expect(u"in");
    for (skipLines(); !takeCloser(u"esac"); skipLines()) {
        take(u"(");
        do {
            skipBlanks();
            command.words.push_back(readWord());
            skipBlanks();
        } while (take(u"|"));
        expect(u")");
        std::ranges::move(readList(u";;"), std::back_inserter(command.body));
    }
}

void PosixParser::readTest(Command &command)
{
    command.isExpression = true;
    for (skipLines(); !takeCloser(u"]]"); skipLines()) {
        if (seesWord())
            command.words.push_back(readWord());
        else if (next() == u';')
            mark(Fit::Broken);
    }
}

void PosixParser::readFunction(Command &command, const QString &name)
{
    skipBlanks();
    if (take(u"(")) {
        skipBlanks();
        expect(u")");
    }
    skipLines();
    command.functionName = name;
    // The body has not run yet, so its `cd` moves nothing.
    command.isSubshell = true;
    command.body.push_back(readCommand());
}

void PosixParser::readSimple(Command &command)
{
    const qsizetype start = m_at;
    qsizetype end = m_at;
    for (;; end = m_at, skipBlanks()) {
        if (readRedirection(command) || (command.words.empty() && readAssignment(command)))
            continue;
        if (!seesWord())
            break;
        Word &word = command.words.emplace_back(readWord());
        // `declare a=(1 2)`
        if (peek() == u'(' && word.source.endsWith(u'='))
            word.pieces.push_back(readOpaque(u'(', u')'));
    }
    if (peek() == u'(' && command.words.size() == 1 && (peek(1) == u')' || sees(u"( )"))) {
        readFunction(command, command.words[0].source);
        command.words.clear();
        end = m_at;
    } else if (peek() == u'(') {
        mark(Fit::Broken);
    }
    command.source = m_text.mid(start, end - start);
}

bool PosixParser::readAssignment(Command &command)
{
    const qsizetype start = m_at;
    const QString name = takeName();
    const bool appends = take(u"+=");
    if (!isName(name) || !(appends || take(u"="))) {
        m_at = start;
        return false;
    }
    Word value = peek() == u'(' ? Word{.pieces = {readOpaque(u'(', u')')}} : readWord();
    if (appends)
        value.pieces.insert(value.pieces.begin(), {.kind = Piece::Kind::Variable, .text = name});
    command.assignments.push_back({name, std::move(value)});
    return true;
}

bool PosixParser::readRedirection(Command &command)
{
    using enum Redirection::Kind;
    const qsizetype start = m_at;
    if (sees(u"&>"))
        next();
    skipAmong(u"0123456789");
    if (!seesAmong(u"<>") || peek(1) == u'(') {
        m_at = start;
        return false;
    }
    const bool isString = take(u"<<<");
    const bool stripsTabs = !isString && take(u"<<-");
    const bool isDocument = !isString && (stripsTabs || take(u"<<"));
    const bool appends = sees(u">>");
    Redirection::Kind kind = Text;
    if (!isString && !isDocument) {
        kind = take(u"<>") || take(u">>") || take(u">|") || next() == u'>' ? Write : Read;
        if (takeStreamCopy())
            return true;
        take(u"&");
    }
    skipBlanks();
    if (!seesWord())
        mark(Fit::Broken);
    const auto target = std::make_shared<Word>(readWord());
    if (isDocument) {
        QString end;
        for (const Piece &piece : target->pieces)
            end += piece.text;
        m_hereDocuments.append({end, containsAmong(target->source, u"'\"\\"), stripsTabs, target});
        *target = {};
    }
    command.redirections.push_back({kind, target, appends, m_text[start] == u'2'});
    return true;
}

} // namespace cr::policy
