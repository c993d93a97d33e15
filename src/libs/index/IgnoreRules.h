#pragma once

#include <QList>
#include <QStringList>

#include <memory>

struct git_repository;

namespace cr::index {

/// The patterns of .gitignore files, matched by libgit2 in memory: a project need not be a repository.
class IgnoreRules
{
public:
    /// `depth` is how many of a path's names lead to the file's folder. Later rules outrank earlier ones.
    void add(const QString &text, qsizetype depth);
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

} // namespace cr::index
