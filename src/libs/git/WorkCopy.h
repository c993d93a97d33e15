#pragma once

#include "libs/git/GitOutput.h"
#include "libs/git/Repository.h"

#include <QSet>

#include <mutex>

namespace cr::git {

/// A project's files at one moment, as the index of a git folder of our own.
///
/// That folder borrows the repository's objects, and has no configuration but Repository::settings. So no
/// filter, driver, hook, monitor or remote is defined there, whatever the attributes ask for, and whatever
/// git writes goes there too. Every call blocks, and so does the destructor, which removes the folder.
class WorkCopy
{
public:
    static constexpr qint64 maxFileBytes = 4'000'000;

    static Result<std::unique_ptr<WorkCopy>> take(const Location &location, const Scratch &scratch,
                                                  const Timeout &timeout);
    /// Knows each file's id, but stores none, so it cannot be compared.
    static Result<std::unique_ptr<WorkCopy>> takeIds(const std::shared_ptr<Host> &host,
                                                     const Repository &repository, const Timeout &timeout);
    ~WorkCopy();
    Q_DISABLE_COPY_MOVE(WorkCopy)

    const Repository &repository() const { return m_repository; }
    /// Changed files that are beyond the limits, or cannot be read. The index is wrong about them.
    const QSet<QString> &leftOut() const { return m_leftOut; }
    const QSet<QString> &untracked() const { return m_untracked; }
    /// The files and folders that match an ignore rule.
    const QSet<QString> &ignored() const { return m_ignored; }
    /// Whether the repository tracks this file, but it is gone from the folder.
    bool isDeleted(const QString &path) const { return m_deleted.contains(path); }
    /// Whether the object stands in for a file that was too large to copy.
    static bool standsForLargeFile(const QString &object);

    /// Runs git with the repository's objects, and those of `earlier` if there is one.
    Result<Output> read(Invocation invocation, const Timeout &timeout,
                        const WorkCopy *earlier = nullptr) const;
    /// Runs git without them: asked to store an object that it can borrow, git touches the lender's file.
    Result<Output> store(Invocation invocation, const Timeout &timeout) const;
    /// Arguments that limit a command to the project's folder.
    QStringList pathspec() const;

    /// The id of the index as a tree. It is written on first use, since most copies never need it.
    Result<QString> tree(const Timeout &timeout);
    /// The id of a tree of just these entries, given as for `update-index -z --index-info`.
    Result<QString> treeOf(const QByteArray &entries, const Timeout &timeout) const;

private:
    WorkCopy(std::shared_ptr<Host> host, Repository repository, QString gitFolder);

    enum class Kept { Contents, Ids };

    static Result<std::unique_ptr<WorkCopy>>
    make(const std::shared_ptr<Host> &host, const Repository &repository, Kept kept, const Timeout &timeout);
    Result<> record(Kept kept, const Timeout &timeout);
    Result<QList<DirtyPath>> findDirty(const Timeout &timeout);
    Result<QHash<QString, Host::Entry>> inspect(const QList<DirtyPath> &dirty, const Timeout &timeout) const;
    QByteArray removal(const QString &path) const;
    QByteArray standIn(const QString &path, const QByteArray &mark, const QString &identity) const;
    Result<Output> editIndex(const QByteArray &entries, const Timeout &timeout) const;

    std::shared_ptr<Host> m_host;
    Repository m_repository;
    QString m_gitFolder;
    QSet<QString> m_leftOut;
    QSet<QString> m_deleted;
    QSet<QString> m_untracked;
    QSet<QString> m_ignored;
    std::mutex m_treeMutex;
    QString m_tree;
};

} // namespace cr::git
