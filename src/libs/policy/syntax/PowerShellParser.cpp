#include "libs/policy/syntax/PowerShellParser.h"

namespace cr::policy {

Parsed parsePowerShell(const QString &text)
{
    return PowerShellParser(text).parse();
}

Script PowerShellParser::readStatements(QStringView closer)
{
    const Nesting nesting(*this);
    Script script;
    for (skipLines(); !atEnd(); skipLines()) {
        if (!closer.isEmpty() && take(closer))
            return script;
        if (take(u";"))
            continue;
        const qsizetype start = m_at;
        readPipeline(script);
        if (m_at == start) {
            mark(Fit::Broken);
            next();
        }
    }
    if (!closer.isEmpty())
        mark(Fit::Broken);
    return script;
}

Script PowerShellParser::readHashTable()
{
    const Nesting nesting(*this);
    Script script;
    for (skipLines(); !atEnd() && peek() != u'}'; skipLines()) {
        if (take(u";"))
            continue;
        const QString key = takeUntil(u"=;\n(}");
        if (!take(u"=")) {
            // git's `@{upstream}` is an error here, but a harmless one.
            if (peek() != u'}' || key.isEmpty())
                mark(Fit::Broken);
            break;
        }
        skipLines();
        readPipeline(script);
    }
    expect(u"}");
    return script;
}

void PowerShellParser::readPipeline(Script &script)
{
    const Nesting nesting(*this);
    for (std::optional<Link> link = Link::Then; link;) {
        const qsizetype start = m_at;
        Command command{.link = *link};
        const bool isKeyword = link != Link::Pipe && readKeyword(command);
        if (!isKeyword && seesExpression())
            readExpression(command);
        else if (!isKeyword)
            readInvocation(command);
        if (m_at == start) {
            mark(Fit::Broken);
            return;
        }
        command.source = since(start).trimmed();
        script.push_back(std::move(command));
        link = takeLink();
        if (link)
            skipLines();
        else if (!isKeyword && take(u"&"))
            mark(Fit::Foreign); // Windows PowerShell rejects it, and version 7 starts a job.
    }
}

/// Takes a keyword with the conditions and blocks that follow it. An `else` is a statement of its own.
bool PowerShellParser::readKeyword(Command &command)
{
    const QString keyword = peekUntil(u" \t\r\n({[;})").toLower();
    const bool isDefinition = isOneOf(keyword, u"function filter");
    const bool isJump = isOneOf(keyword, u"return throw exit break continue");
    if (!isDefinition && !isJump &&
        !isOneOf(keyword, u"if elseif else foreach for while do until switch try catch finally trap param "
                          u"begin process end"))
        return false;
    m_at += keyword.size();
    command.isExpression = true;
    skipBlanks();
    if (isJump)
        return true;
    if (isDefinition)
        command.functionName = takeUntil(u" \t\r\n({");
    while (keyword == "switch" && take(u"-")) {
        takeName();
        skipBlanks();
    }
    Word word;
    for (skipLines(); seesAmong(u"({[,"); skipLines()) {
        const bool isBlock = peek() == u'{';
        if (peek() == u'[')
            readBrackets(word);
        else if (!readGroup(word))
            next();
        if (isBlock || keyword == "param")
            break;
    }
    if (word.pieces.empty())
        mark(Fit::Broken);
    if (keyword != "foreach") {
        command.words.push_back(std::move(word));
        return true;
    }
    // In one body, so that the block sees the loop's variable.
    for (Piece &piece : word.pieces)
        std::ranges::move(piece.script, std::back_inserter(command.body));
    return true;
}

void PowerShellParser::readInvocation(Command &command)
{
    // The call and dot-source operators.
    if ((peek() == u'&' && peek(1) != u'&') || (peek() == u'.' && isAmong(peek(1), u" \t{($'\""))) {
        next();
        skipBlanks();
        if (take(u"{"))
            command.body = readStatements(u"}");
    }
    for (skipBlanks(); !seesStatementEnd(); skipBlanks()) {
        if (!readRedirection(command))
            command.words.push_back(readArgument(command));
    }
    command.isExpression = !command.body.empty();
    if (!command.words.empty() && command.words[0].source.contains(u'='))
        mark(Fit::Foreign);
}

void PowerShellParser::readExpression(Command &command)
{
    command.isExpression = true;
    bool hasOperator = false;
    for (skipBlanks(); !seesStatementEnd(); skipBlanks()) {
        if (readRedirection(command))
            continue;
        if (takeAssignment()) {
            const bool isPlain = command.words.size() == 1 && command.words[0].pieces.size() == 1 &&
                                 !isAmong(m_text[m_at - 2], u"+-*/%?");
            Piece value{isPlain ? Piece::Kind::Output : Piece::Kind::Opaque};
            skipLines();
            readPipeline(value.script);
            const bool hasTarget = !command.words.empty() && !command.words.back().pieces.empty();
            const QString name = hasTarget ? command.words.back().pieces.back().text : QString();
            command.assignments.push_back({name, {.pieces = {std::move(value)}}});
            return;
        }
        if (seesValue()) {
            readValue(command.words.emplace_back(), command);
        } else if (peek().isLetter()) {
            // A bare word has no place in an expression. It is read on as a command.
            mark(Fit::Broken);
            return;
        } else {
            hasOperator = hasOperator || peek() != u',';
            if (const QChar symbol = next(); symbol == u'-' || symbol.isDigit())
                takeName();
            else if (isAmong(symbol, u",+"))
                skipLines();
        }
    }
    if (hasOperator)
        command.words.push_back({.pieces = {{.kind = Piece::Kind::Opaque}}});
}

/// The `in` of a `foreach` assigns too.
bool PowerShellParser::takeAssignment()
{
    if (peek().toLower() == u'i' && peek(1).toLower() == u'n' && !isNameCharacter(peek(2))) {
        m_at += 2;
        return true;
    }
    if (seesAmong(u"+-*/%?") && peek(1) == u'=')
        next();
    return take(u"=");
}

bool PowerShellParser::readRedirection(Command &command)
{
    const bool isForErrors = seesAmong(u"23456");
    if (peek(1) == u'>' && seesAmong(u"123456*"))
        next();
    if (!seesAmong(u"<>"))
        return false;
    const bool writes = next() == u'>';
    if (!writes)
        mark(Fit::Broken);
    const bool appends = take(u">");
    if (takeStreamCopy())
        return true;
    skipBlanks();
    if (seesStatementEnd())
        mark(Fit::Broken);
    const auto target = std::make_shared<Word>(readArgument(command));
    command.redirections.push_back(
        {writes ? Redirection::Kind::Write : Redirection::Kind::Read, target, appends, isForErrors});
    return true;
}

void PowerShellParser::skipBlanks()
{
    for (;;) {
        if (peek().isSpace() && !seesAmong(u"\r\n")) {
            next();
        } else if (take(u"<#")) {
            while (!atEnd() && !sees(u"#>"))
                next();
            expect(u"#>");
        } else if (peek() == u'#') {
            takeUntil(u"\r\n");
        } else if (!take(u"`\r\n") && !take(u"`\n")) {
            return;
        }
    }
}

void PowerShellParser::skipLines()
{
    for (skipBlanks(); seesAmong(u"\r\n"); skipBlanks())
        next();
}

bool PowerShellParser::seesStatementEnd() const
{
    return atEnd() || seesAmong(u"\r\n;|&)}");
}

bool PowerShellParser::seesExpression() const
{
    if (!peek().isDigit())
        return seesValue() || seesAmong(u"-+!,");
    // `7z` is a program.
    const QString word = peekUntil(u" \t\r\n;|&(){},.+-*/").toLower();
    const auto *const unit =
        std::find_if_not(word.begin(), word.end(), [](QChar each) { return each.isDigit(); });
    return unit == word.end() || isOneOf(QStringView(unit, word.end()), u"kb mb gb tb");
}

} // namespace cr::policy
