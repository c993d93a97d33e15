#include "libs/policy/syntax/Scanner.h"

namespace cr::policy {
namespace {

class CmdParser : private Scanner
{
public:
    using Scanner::Scanner;
    Parsed parse() { return finish(readList()); }

private:
    Script readList()
    {
        Script script;
        Link link = Link::Then;
        for (skipAmong(u" \t\r\n"); !atEnd() && !seesGroupEnd(); skipAmong(u" \t\r\n")) {
            const qsizetype start = m_at;
            script.push_back(readCommand());
            script.back().link = link;
            if (m_at == start)
                mark(Fit::Broken);
            link = takeLink().value_or(Link::Then);
            if (link == Link::Then)
                take(u"&");
        }
        if (link != Link::Then)
            mark(Fit::Broken);
        return script;
    }

    Command readCommand()
    {
        const Nesting nesting(*this);
        skipAmong(u" \t@,;");
        const qsizetype start = m_at;
        Command command;
        if (sees(u"::") || takeKeyword(u"rem")) {
            takeUntil(u"\n");
        } else if (take(u"(")) {
            ++m_openGroups;
            command.body = readList();
            --m_openGroups;
            expect(u")");
            while (skipBlanks(), readRedirection(command)) {
            }
            if (takeKeyword(u"else"))
                command.body.push_back(readCommand());
            else if (!seesCommandEnd())
                mark(Fit::Broken);
        } else if (takeKeyword(u"if")) {
            readCondition(command);
        } else if (takeKeyword(u"for")) {
            readLoop(command);
        } else {
            readSimple(command);
        }
        command.source = since(start).trimmed();
        return command;
    }

    void readCondition(Command &command)
    {
        takeKeyword(u"/i");
        takeKeyword(u"not");
        const bool isUnary = takeKeyword(u"exist defined errorlevel");
        const QString left = readWord().source;
        skipBlanks();
        if (!isUnary && (!left.contains("==") || left.endsWith("=="))) {
            if (!left.endsWith("==") && !take(u"==") && !takeKeyword(u"equ neq lss leq gtr geq"))
                mark(Fit::Broken);
            skipBlanks();
            readWord();
        }
        command.body.push_back(readCommand());
    }

    void readLoop(Command &command)
    {
        QStringList head;
        while (!seesCommandEnd() && !takeKeyword(u"in")) {
            if (!readRedirection(command))
                head.append(readWord().source.toLower());
            skipBlanks();
        }
        expect(u"(");
        QString set;
        for (bool isQuoted = false; !atEnd() && (isQuoted || peek() != u')');) {
            isQuoted ^= peek() == u'"';
            take(u"^");
            set += next();
        }
        expect(u")");
        // `for /f` runs a set that is in quotes.
        if (set = set.trimmed(); set.size() > 1 && isAmong(set[0], u"'`")) {
            Parsed inner = CmdParser(set.mid(1, set.size() - 2), m_depth).parse();
            mark(inner.fit);
            command.body = std::move(inner.script);
        } else if (!head.contains("/f")) {
            for (const QString &item : set.remove(u'"').replace(u',', u' ').split(u' ', Qt::SkipEmptyParts))
                command.words.push_back({{{.text = item}}, item});
        }
        skipBlanks();
        if (!takeKeyword(u"do"))
            mark(Fit::Broken);
        m_hasLoop = true;
        command.isExpression = true;
        command.assignments.push_back({u'%' + head.value(head.size() - 1).remove(u'%')});
        command.body.push_back(readCommand());
    }

    void readSimple(Command &command)
    {
        // A built-in command needs no space after it: `rd/s`, `cd..`, `echo.`
        const QString first = peekUntil(u" \t\r\n/\\.,;=&|<>");
        if (isOneOf(first.toLower(), u"cd chdir rd rmdir del erase dir echo cmd") &&
            isAmong(peek(first.size()), u"/\\.,;=") &&
            !peekUntil(u" \t/").endsWith(".exe", Qt::CaseInsensitive)) {
            take(first);
            skipAmong(u",;=");
            command.words.push_back({{{.text = first}}, first});
        }
        for (skipBlanks(); !seesCommandEnd(); skipBlanks()) {
            if (!readRedirection(command))
                command.words.push_back(readWord());
        }
    }

    bool readRedirection(Command &command)
    {
        const bool isForErrors = peek() == u'2';
        if (peek().isDigit() && isAmong(peek(1), u"<>"))
            next();
        if (!seesAmong(u"<>"))
            return false;
        const auto kind = next() == u'>' ? Redirection::Kind::Write : Redirection::Kind::Read;
        const bool appends = take(u">");
        if (takeStreamCopy())
            return true;
        skipBlanks();
        const auto target = std::make_shared<Word>(readWord());
        if (target->source.isEmpty())
            mark(Fit::Broken);
        command.redirections.push_back({kind, target, appends, isForErrors});
        return true;
    }

    Word readWord()
    {
        const Nesting nesting(*this);
        const qsizetype start = m_at;
        Word word;
        bool isQuoted = false;
        while (!atEnd() && !seesAmong(u"\r\n") && (isQuoted || !(seesCommandEnd() || seesAmong(u" \t<>")))) {
            if (take(u"\"")) {
                isQuoted = !isQuoted;
                word.addText({}, true);
            } else if (!isQuoted && take(u"^")) {
                if (!take(u"\r\n") && !take(u"\n") && !atEnd())
                    word.addCharacter(next(), true);
            } else if (!readVariable(word, isQuoted)) {
                // cmd accepts nearly any text, so only these marks show that it was meant for another shell.
                if (!isQuoted && (seesAmong(u"$`{;'") || (m_at == start && peek() == u'#')))
                    mark(Fit::Foreign);
                word.addCharacter(next(), isQuoted);
            }
        }
        if (isQuoted)
            mark(Fit::Broken);
        word.source = since(start);
        return word;
    }

    bool readVariable(Word &word, bool isQuoted)
    {
        if (!seesAmong(u"%!"))
            return false;
        const qsizetype start = m_at;
        const QChar sign = next();
        const QString name = takeName();
        const bool isEdited = !name.isEmpty() && take(u":");
        if (isEdited)
            takeUntil(u"%! \n&|<>\"");
        if (isName(name) && take(QStringView(&sign, 1))) {
            word.pieces.push_back({isEdited ? Piece::Kind::Opaque : Piece::Kind::Variable, name, isQuoted});
            return true;
        }
        m_at = start;
        if (!m_hasLoop || sign != u'%')
            return false;
        skipAmong(u"%~");
        const QString letter = takeName();
        word.pieces.push_back(
            {since(start).contains(u'~') ? Piece::Kind::Opaque : Piece::Kind::Variable, u'%' + letter});
        return true;
    }

    bool takeKeyword(QStringView keywords)
    {
        const QString word = peekUntil(u" \t\r\n(&|<>");
        if (!isOneOf(word.toLower(), keywords))
            return false;
        take(word);
        skipBlanks();
        return true;
    }

    void skipBlanks() { skipAmong(u" \t"); }
    bool seesGroupEnd() const { return m_openGroups > 0 && peek() == u')'; }
    bool seesCommandEnd() const { return atEnd() || seesAmong(u"\r\n&|") || seesGroupEnd(); }

    int m_openGroups = 0;
    bool m_hasLoop = false;
};

} // namespace

Parsed parseCmd(const QString &text)
{
    return CmdParser(text).parse();
}

} // namespace cr::policy
