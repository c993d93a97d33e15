#pragma once

#include "base/Result.h"
#include "libs/confinement/SecretFiles.h"

// Keeps the paths that a model names inside its project.
namespace cr::confinement {

/// Where the index and the runs are kept, in each project.
inline constexpr char agencyFolder[] = ".agency";

struct InsidePath {
    QString absolute; ///< With every link followed.
    QString relative; ///< The same, from the project's folder; "." for that itself.
};

enum class Use { Read, Write };

/// The file need not exist. It fails for one that lies outside, holds secrets or is git's own; our own folder
/// can only be read.
Result<InsidePath> resolveInside(const QString &root, const QString &path, Use use);

/// The path of `.agency/<below>`, a folder which is made if it is missing. Git ignores it. A repository can
/// bring one along, so a link in its place is refused.
Result<QString> openAgencyFolder(const QString &root, const QString &below = {});
bool isLink(const QString &path);

} // namespace cr::confinement
