#pragma once

#include <QList>
#include <QStringList>

namespace cr::workspace {

/// The patterns of .gitignore files. Git itself is not asked, since a project need not be a repository.
class IgnoreRules
{
public:
    /// `depth` is how many of a path's names lead to the file's folder. Later rules outrank earlier ones.
    void add(const QString &text, qsizetype depth);
    /// Only the last name is judged: what lies in an ignored folder is never asked about.
    bool ignores(const QStringList &names, bool isFolder) const;

private:
    struct Rule {
        QStringList names;
        qsizetype depth = 0;
        bool isAnchored = false;
        bool isForFolders = false;
        bool isException = false;
    };

    QList<Rule> m_rules;
};

} // namespace cr::workspace
