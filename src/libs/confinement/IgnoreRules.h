#pragma once

#include <QList>
#include <QStringList>

#include <memory>

struct git_repository;

namespace cr::confinement {

/// The patterns of .gitignore files, matched by libgit2 in memory: a project need not be a repository.
class IgnoreRules
{
public:
    /// `depth` is how many of a path's names lead to the file's folder. Later rules outrank earlier ones.
    void add(const QString &text, qsizetype depth);
    /// A file that is missing, or is a link, adds nothing.
    void addFile(const QString &path, qsizetype depth);
    /// Only the last name is judged: what lies in an ignored folder is never asked about.
    bool ignores(const QStringList &names, bool isFolder) const;

private:
    /// One file's rules, twice. The two differ in their answer for a path that no rule matches.
    struct RuleFile {
        qsizetype depth = 0;
        std::shared_ptr<git_repository> ignoringTheRest;
        std::shared_ptr<git_repository> keepingTheRest;
    };

    QList<RuleFile> m_files;
};

/// The top of the repository that `folder` is in, from where rule files count; `folder` itself if there is
/// none.
QString repositoryAround(const QString &folder);

} // namespace cr::confinement
