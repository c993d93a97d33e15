#pragma once

#include "libs/confinement/SecretFiles.h"
#include "libs/git/WorkCopy.h"

namespace cr::git {

/// How a project's files differ from HEAD, or from an earlier copy of them. Every call blocks.
class Comparison
{
public:
    /// `earlier` is null for HEAD, and must outlive the comparison.
    static Result<Comparison> make(std::unique_ptr<WorkCopy> now, WorkCopy *earlier, const Timeout &timeout);

    ChangeList list() const;
    /// `path` is only looked up among the changes: git is given their objects, and never a path.
    Result<FileDiff> diff(const QString &path, const Timeout &timeout) const;
    Result<Patch> patch(const confinement::SecretFiles &secrets, const Timeout &timeout) const;

private:
    Comparison(std::unique_ptr<WorkCopy> now, WorkCopy *earlier);

    Result<QString> baseTree(const Timeout &timeout) const;
    Result<> findChanges(const Timeout &timeout);
    Result<QSet<QString>> findIgnored(const QString &base, const Timeout &timeout) const;

    std::unique_ptr<WorkCopy> m_now;
    WorkCopy *m_earlier;
    QList<ObjectChange> m_changes;
    bool m_hasLeftOut = false;
};

} // namespace cr::git
