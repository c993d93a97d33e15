#pragma once

#include <QString>

#include <optional>

namespace cr::console {

/// Makes the terminal take colour codes.
void prepare();

/// Whether standard output is a terminal, as opposed to a file or a pipe.
bool isTerminal();

/// Whether the program that read our output has gone. Windows ends a hook with its parent, so there it is
/// never so.
bool isOutputClosed();

/// Whether someone can be asked: standard input is a terminal too.
bool canAsk();

/// Blocks. Nothing at the end of the input.
std::optional<QString> readLine();
/// Forgets what has been typed and not yet entered.
void discardTyped();

void print(const QString &text);
void printLine(const QString &text);
void printErrorLine(const QString &text);

/// Untrusted text as one line that cannot move the cursor, recolour or reorder anything.
QString plain(const QString &text);

} // namespace cr::console
