#pragma once

#include "base/Worker.h"
#include "libs/edit/Document.h"
#include "libs/git/ChangeReader.h"

#include <QMap>

namespace cr::agent {

/// What has changed since a task first could change anything. Git sees the work of commands too; without it,
/// and in ignored files, only edits are seen. For the task's own thread.
class TaskChanges
{
public:
    TaskChanges(QString root, git::ChangeReader &reader, Worker &worker);

    /// Call before each edit or command.
    void expect(const QList<edit::Edit> &edits);
    /// True if the files differ from how they were at the last look.
    bool look();

    /// As of the last look. Secret files are named, and not shown.
    const QString &diff() const { return m_diff; }
    bool isSeenByGit() const { return m_isSeenByGit; }
    /// Also true if something was done whose effect git could not tell.
    bool mayHaveAny() const { return !m_diff.isEmpty() || (m_hasBegun && !m_isSeenByGit); }

private:
    Result<git::Patch> readPatch();
    QMap<QString, QString> diffsOf(const git::ChangeList &list);

    QString m_root;
    git::ChangeReader &m_reader;
    Worker &m_worker;
    bool m_hasBegun = false;
    bool m_isSeenByGit = false;
    git::BaselinePtr m_baseline;
    QByteArray m_patch;
    // These two are by path.
    QMap<QString, QString> m_diffsByGit;
    QMap<QString, std::optional<QString>> m_originals;
    QString m_diff;
};

} // namespace cr::agent
