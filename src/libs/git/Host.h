#pragma once

#include "libs/git/Changes.h"

#include <QHash>

#include <memory>

namespace cr::git {

/// The system that a folder is on: this one, or a WSL distribution. Every call blocks, and any thread may
/// make one.
class Host
{
public:
    struct Entry {
        enum class Kind { File, Symlink, Folder };

        Kind kind = Kind::File;
        qint64 size = 0;
        qint64 modified = 0;
    };

    /// What a git folder of our own starts with.
    struct Seed {
        QString head;
        QString config;
        QString indexFolder; ///< Its `index` and `sharedindex.*` are copied, with their times.
        QString infoFolder;  ///< Likewise its `exclude` and `attributes`.
    };

    virtual ~Host() = default;

    virtual Result<Output> runGit(Invocation invocation, const Timeout &timeout) const = 0;
    /// What separates the paths of a list in the environment.
    virtual QChar listSeparator() const = 0;

    /// Those of `paths` that git can store, by path. Links are not followed.
    virtual Result<QHash<QString, Entry>> inspect(const QString &folder, const QStringList &paths,
                                                  const Timeout &timeout) const = 0;

    /// Returns the path of a new folder that only its owner can enter.
    virtual Result<QString> makeGitFolder(const Seed &seed, const Timeout &timeout) const = 0;
    virtual void removeGitFolder(const QString &path) const = 0;
};

/// Where our git folders go.
struct Scratch {
    QString root; ///< On this system. It belongs to one running instance.
    QString run;  ///< Starts the name of each, so that those of a run that crashed can be told apart.
};

/// Removes what other runs have left on this system. It blocks.
void removeLeftovers(const Scratch &scratch);

Result<std::shared_ptr<Host>> openLocalHost(const Location &location, const Scratch &scratch);
Result<std::shared_ptr<Host>> openWslHost(const Location &location, const Scratch &scratch);

inline Result<std::shared_ptr<Host>> openHost(const Location &location, const Scratch &scratch)
{
    return location.wslDistribution.isEmpty() ? openLocalHost(location, scratch)
                                              : openWslHost(location, scratch);
}

} // namespace cr::git
