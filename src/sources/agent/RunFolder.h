#pragma once

#include "ports/BuiltInAgent.h"

#include <QLockFile>

namespace cr::agent {

/// `.agency/sessions/<id>`, where one chat's tasks are kept. A repository can bring such a folder along, so
/// what is in it is only ever text, and no link there is followed. Every call goes to the disk.
class RunFolder
{
public:
    static constexpr char planFile[] = "plan.md";
    static constexpr char verdictFile[] = "verdict.md";
    static constexpr char diffFile[] = "diff.patch";

    /// Nothing is made until something is written.
    static RunFolder fresh(const QString &root);
    static Result<RunFolder> existing(const QString &root, const QString &id);
    /// The newest 100.
    static QList<RunSummary> list(const QString &root);

    const QString &root() const { return m_root; }
    const QString &id() const { return m_id; }

    /// Held while a task runs, which is what tells that from one that was interrupted.
    Result<std::shared_ptr<QLockFile>> claim() const;
    RunSummary summary() const;
    Result<> setSummary(const QString &title, const QString &status) const;

    Result<> append(const RunEvent &event) const;
    /// Of a very long run, the latest.
    QList<RunEvent> events() const;

    Result<> write(const QString &name, const QString &text) const;
    /// Its start; empty if there is none.
    QString read(const QString &name) const;

    /// Each gets a number of its own. Gives its path from the project's folder.
    Result<QString> addArtifact(const QString &name, const QString &text) const;
    void copyToArtifacts(const QString &path) const;
    QStringList artifacts() const;
    Result<QString> readArtifact(const QString &name) const;

private:
    RunFolder(QString root, QString id) : m_root(std::move(root)), m_id(std::move(id)) {}

    /// Empty if it, or a folder on the way, is a link.
    QString pathOf(const QString &name) const;
    Result<QString> pathToWrite(const QString &name) const;
    QString nextArtifact(const QString &name) const;

    QString m_root;
    QString m_id;
};

} // namespace cr::agent
