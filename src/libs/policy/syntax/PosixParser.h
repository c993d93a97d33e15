#pragma once

#include "libs/policy/syntax/Scanner.h"

namespace cr::policy {

/// sh with bash's additions. Commands are in PosixParser.cpp, words in PosixWords.cpp.
class PosixParser : private Scanner
{
public:
    using Scanner::Scanner;
    Parsed parse() { return finish(readList({})); }

private:
    struct HereDocument {
        QString end;
        bool isLiteral = false;
        bool stripsTabs = false;
        std::shared_ptr<Word> text;
    };

    Script readList(QStringView closer);
    bool takeCloser(QStringView closer);
    bool takeKeyword(QStringView keywords);
    void skipBlanks();
    void skipLines();
    Command readCommand();
    bool readCompound(Command &command);
    void readLoopHead(Command &command);
    void readCase(Command &command);
    void readTest(Command &command);
    void readFunction(Command &command, const QString &name);
    void readSimple(Command &command);
    bool readAssignment(Command &command);
    bool readRedirection(Command &command);

    bool seesWord() const;
    Word readWord();
    void readExpanding(Word &word, QChar closer);
    bool readExpansion(Word &word, bool isQuoted);
    void readDollar(Word &word, bool isQuoted);
    void readBraced(Word &word, bool isQuoted);
    void readBackticks(Word &word, bool isQuoted);
    void readEscapedString(Word &word);
    bool seesArithmetic() const;
    Piece readOpaque(QChar opener, QChar closer);
    void readHereDocuments();

    QList<HereDocument> m_hereDocuments;
};

/// Resolves C's backslash escapes, as `$'...'` and `printf` do.
QString withoutEscapes(QStringView text);

} // namespace cr::policy
