#pragma once

#include "libs/policy/Policy.h"
#include "libs/policy/syntax/Syntax.h"

#include <QHash>

#include <functional>
#include <optional>

namespace cr::policy {

/// A word as its program would receive it.
struct Value {
    QString text;
    QString source;
    /// If not, `text` has the spelling of what is missing.
    bool isKnown = true;
    /// If not, `text` rests on an earlier assignment or output, and is only a good guess.
    bool isCertain = true;
    bool hasWildcard = false;
    /// `a,b`, which is two paths to PowerShell and cmd.
    bool isList = false;
    /// The kind of secret that it holds, if any.
    QString secret;
};
using Values = QList<Value>;

/// Stands for a home whose path is unknown, so that `~` is still guarded.
inline constexpr QStringView unknownHome = u"/home/~";
/// Where `cd "$X"` leads: nowhere that we can name, and not within the workspace.
inline constexpr QStringView unknownFolder = u"../?";

/// Where a command runs, as far as the text before it tells. Its paths are plain.
struct Place {
    Shell shell = Shell::Posix;
    QString folder;
    QString home;
    QString workspace;
    /// An empty entry is a variable that was set to something unknown.
    QHash<QString, std::optional<QString>> variables;
    /// The kind of secret that each variable was given.
    QHash<QString, QString> secrets;
    /// Nothing here is judged more strictly.
    Level ceiling = Level::Block;

    QString pathOf(const QString &text) const;
    /// The path that its writer had in mind, also if that was for another shell.
    QString meantPathOf(const Value &value) const;
    /// The rest of a path that lies in the workspace. An unknown workspace is taken to be the folder.
    std::optional<QString> inWorkspace(const QString &plain) const;
    void assign(const QString &name, const std::optional<QString> &value, const QString &secret = {});
};

/// What a nested script prints.
struct Printed {
    std::optional<QString> text;
    QString secret;
};

/// Judges a nested script, and returns what can be told of its output.
using RunScript = std::function<Printed(const Script &)>;

/// Braces and unquoted variables can make several values of a word, or none.
Values expand(const Word &word, const Place &place, const RunScript &run);
/// For an assignment or a redirection, where nothing is split.
Value expandWhole(const Word &word, const Place &place, const RunScript &run);

/// With the backslashes that a POSIX shell takes out of a Windows path.
QString meantText(const Value &value, Shell shell);
/// Whether the last part of a path is known, as in `$JAVA_HOME/bin/java`.
bool hasKnownName(const Value &path);
QStringList textsOf(const Values &values);
bool areCertain(const Values &values);

} // namespace cr::policy
