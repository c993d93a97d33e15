#pragma once

#include <QStringList>

#include <memory>
#include <vector>

// One tree for all three shells. It keeps what decides which programs run with which words, and no more.
namespace cr::policy {

struct Command;
using Script = std::vector<Command>;

struct Piece {
    enum class Kind {
        Text,
        Variable, ///< `text` is its name.
        Output,   ///< Of `script`.
        Opaque,   ///< Its value cannot be told, and working it out runs `script`.
    };

    Kind kind = Kind::Text;
    QString text;
    bool isQuoted = false;
    Script script;
};

struct Word {
    std::vector<Piece> pieces;
    QString source;

    void addText(QStringView text, bool isQuoted);
    void addCharacter(QChar character, bool isQuoted) { addText(QStringView(&character, 1), isQuoted); }
};

struct Redirection {
    enum class Kind { Read, Write, Text };

    Kind kind = Kind::Read;
    /// Shared with the parser, which reaches a here-document's text only after its command.
    std::shared_ptr<Word> target;
    bool appends = false;
    /// As in `2>`, which leaves the output where it was.
    bool isForErrors = false;
};

struct Assignment {
    QString name;
    Word value;
};

/// How a command follows the one before it.
enum class Link { Then, And, Or, Pipe };

struct Command {
    Link link = Link::Then;
    std::vector<Assignment> assignments;
    std::vector<Word> words;
    std::vector<Redirection> redirections;
    /// Of a group, a condition, a loop or a function.
    Script body;
    QString functionName;
    /// The .NET methods that it calls, in lower case.
    QStringList methods;
    /// Its words are values, and none names a program.
    bool isExpression = false;
    bool isSubshell = false;
    QString source;
};

/// How well a text suits a shell, best first.
enum class Fit {
    Whole,
    Foreign, ///< The shell would accept it, but it looks written for another.
    Broken,
    TooBig,
};

/// A parser reads on after a fault, so `script` holds all that could be made out.
struct Parsed {
    Script script;
    Fit fit = Fit::Whole;
    /// The line of the fault.
    QString fault;
};

Parsed parsePosix(const QString &text);
Parsed parsePowerShell(const QString &text);
Parsed parseCmd(const QString &text);

} // namespace cr::policy
