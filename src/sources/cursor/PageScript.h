#pragma once

#include "base/Result.h"

#include <QJsonObject>

namespace cr::cursor {

/// What is installed in each of Cursor's windows.
struct PageScript {
    QString source;
    QJsonObject vocabulary; ///< selectors.json

    /// The built-in script and selectors. Entries of the file at `overridesPath`, if any, replace ours.
    static Result<PageScript> load(const QString &overridesPath);
};

} // namespace cr::cursor
