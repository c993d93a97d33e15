#pragma once

#include <QStringList>

namespace cr::agent {

/// What DuckDB may open for a statement, by absolute path. It can only be told what to allow, so this is how
/// secret files are kept from it.
struct SqlFiles {
    QStringList files;
    QStringList folders; ///< Each is new, or has nothing secret in it.
};

/// Those of the project's files that `sql` names, from `folder`, in a literal or by a wildcard. It blocks.
SqlFiles filesNamedIn(const QString &sql, const QString &root, const QString &folder);

} // namespace cr::agent
