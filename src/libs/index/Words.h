#pragma once

#include <QStringList>

// SQLite's tokenizer parts words at punctuation only. This finds the rest: the humps of fooBar, and in
// scripts without spaces each pair of neighbours.
namespace cr::index {

/// The parts of each word of `text` that has some, in order, to be indexed beside it.
QString hiddenWordsIn(QStringView text);

struct Query {
    QStringList clauses; ///< In FTS5's syntax, one for each word. None can be a syntax error.
    QStringList parts;   ///< For finding the line that matches.
};

Query parseQuery(const QString &text);

} // namespace cr::index
