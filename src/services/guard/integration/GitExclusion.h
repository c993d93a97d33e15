#pragma once

#include "services/guard/integration/ProjectFiles.h"

namespace cr::integration {

/// Keeps one file of a project out of git through .git/info/exclude, which is never committed.
struct GitExclusion {
    /// Why an exclusion would not keep it out, and what to do. It follows the file's path in a sentence.
    QString obstacle;
    // Outside a repository these change nothing.
    Edit adding;
    Edit removing;

    static GitExclusion of(const QString &root, const QString &name);
};

} // namespace cr::integration
