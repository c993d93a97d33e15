#pragma once

#include "libs/git/Host.h"

namespace cr::git {

/// All that we take from a repository. Finding it out is the only time that git sees the repository's
/// configuration, and then it reads neither the index nor an object, so it starts no program.
struct Repository {
    QString top;    ///< The work tree's root.
    QString prefix; ///< From there to the project's folder: empty, or ending in a slash.
    QString gitFolder;
    QString commonFolder; ///< Differs from `gitFolder` in a linked work tree.
    QString objectFormat;
    QString head;         ///< Empty before the first commit.
    QStringList settings; ///< `key=value`, of those that say how to read files and name no program.

    static Result<Repository> find(const Host &host, const QString &folder, const Timeout &timeout);
    /// As if `git init` had just been run in the folder.
    static Repository empty(const QString &folder);
};

/// For a git that ended badly.
Error gitFailure(const Output &output);

} // namespace cr::git
