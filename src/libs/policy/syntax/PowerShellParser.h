#pragma once

#include "libs/policy/syntax/Scanner.h"

namespace cr::policy {

/// Statements are in PowerShellParser.cpp, words in PowerShellWords.cpp. Of an expression it keeps the
/// values, the methods and the nested commands, and skips the operators.
class PowerShellParser : private Scanner
{
public:
    using Scanner::Scanner;
    Parsed parse() { return finish(readStatements({})); }

private:
    Script readStatements(QStringView closer);
    Script readHashTable();
    void readPipeline(Script &script);
    bool readKeyword(Command &command);
    void readInvocation(Command &command);
    void readExpression(Command &command);
    bool takeAssignment();
    bool readRedirection(Command &command);
    void skipBlanks();
    void skipLines();
    bool seesStatementEnd() const;
    bool seesExpression() const;

    bool seesValue() const;
    Word readArgument(Command &command);
    void readValue(Word &word, Command &command);
    bool readGroup(Word &word);
    bool readString(Word &word);
    void readExpanding(Word &word, bool isHereString);
    void readVariable(Word &word, bool isQuoted);
    void readMembers(Word &word, Command &command);
    void readBrackets(Word &word);
};

} // namespace cr::policy
