#pragma once

#include "libs/git/Host.h"

#include <QSet>

namespace cr::git {

/// The content of a folder's files at one moment: all that git does not ignore, in submodules too. Staging,
/// committing or touching a file changes nothing. One that is too large to read counts by its size and time.
struct Fingerprint {
    QMap<QString, QByteArray> files; ///< Each one's identity, by its path from the folder.
    QSet<QString> untracked;
    QSet<QString> ignored; ///< Files and folders.

    /// It blocks, and as ChangeReader does, it writes nothing in the project and runs none of its programs.
    /// The folder need not be a repository, and if it is on this system, git need not be installed.
    static Result<Fingerprint> take(const Location &location, const Scratch &scratch,
                                    const std::atomic_bool &isCancelled);

    /// Equal for equal content.
    QString digest() const;
    /// Those added, changed or deleted, in order.
    QStringList pathsChangedSince(const Fingerprint &earlier) const;
};

} // namespace cr::git
