#pragma once

#include <QStringList>

#include <optional>

namespace cr::edit {

/// Each keeps its line end, so a last line without one differs from one with.
QStringList splitKeepingEnds(const QString &text);

/// For each line of `after`, the line of `before` that it is, or -1 if it is new.
QList<qsizetype> matchLines(const QStringList &before, const QStringList &after);

/// Empty if they are the same. `before` is null for a new file.
QString unifiedDiff(const QString &path, const std::optional<QString> &before, const QString &after);

} // namespace cr::edit
