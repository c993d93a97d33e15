#pragma once

#include "base/Result.h"

#include <QJsonObject>

namespace cr::cursor {

/// What is installed in each of Cursor's windows.
struct PageScript {
    QString source;
    QJsonObject vocabulary;       ///< selectors.json
    QList<QJsonObject> fallbacks; ///< For a page that finds it invalid. The last is the built-in one.

    /// The built-in script and selectors. Entries of the file at `overridesPath`, if any, replace ours.
    static Result<PageScript> load(const QString &overridesPath);
};

/// A sentence that names the entry's line in the overrides file.
Error problemWithEntry(const QString &path, const QString &entry, const QString &causeAndFix);

} // namespace cr::cursor
