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
    /// Nothing here is judged more strictly.
    Level ceiling = Level::Block;

    QString pathOf(const QString &text) const;
    void assign(const QString &name, const std::optional<QString> &value);
};

/// Judges a nested script, and returns what it prints if that can be told.
using RunScript = std::function<std::optional<QString>(const Script &)>;

/// Braces and unquoted variables can make several values of a word, or none.
Values expand(const Word &word, const Place &place, const RunScript &run);
/// For an assignment or a redirection, where nothing is split.
Value expandWhole(const Word &word, const Place &place, const RunScript &run);

QStringList textsOf(const Values &values);
bool areCertain(const Values &values);

} // namespace cr::policy
