#pragma once

#include <QString>

namespace cr::console {

/// Makes the terminal take colour codes.
void prepare();

/// Whether standard output is a terminal, as opposed to a file or a pipe.
bool isTerminal();

void printLine(const QString &text);
void printErrorLine(const QString &text);

/// Untrusted text as one line that cannot move the cursor, recolour or reorder anything.
QString plain(const QString &text);

} // namespace cr::console
