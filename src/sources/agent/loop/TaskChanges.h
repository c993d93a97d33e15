#pragma once

#include "base/Worker.h"
#include "libs/workspace/ChangeReader.h"
#include "libs/workspace/edit/Document.h"

#include <QMap>

namespace cr::agent {

/// What has changed since a task first could change anything. Git sees the work of commands too; without it,
/// and in ignored files, only edits are seen. For the task's own thread.
class TaskChanges
{
public:
    TaskChanges(QString root, workspace::ChangeReader &reader, Worker &worker);

    /// Call before each edit or command.
    void expect(const QList<workspace::Edit> &edits);
    /// Secret files are named, and not shown.
    QString diff();

private:
    Result<workspace::ChangeList> listByGit();
    QMap<QString, QString> diffsByGit();

    QString m_root;
    workspace::ChangeReader &m_reader;
    Worker &m_worker;
    bool m_hasBegun = false;
    workspace::BaselinePtr m_baseline;
    QMap<QString, std::optional<QString>> m_originals; ///< By path.
};

} // namespace cr::agent
