#pragma once

#include "base/Result.h"

#include <QSqlQuery>

#include <map>
#include <memory>

namespace cr::index {

/// A chunk's id is its file's, and below that its number, so a file's chunks are one range.
inline constexpr int chunkNumberBits = 16;

/// `.agency/index.sqlite`, for the thread that opens it. It holds nothing that cannot be made again, so one
/// that is damaged or of another version is replaced. After a failure every statement is skipped.
class IndexFile
{
public:
    static Result<std::unique_ptr<IndexFile>> open(const QString &root);
    ~IndexFile();
    Q_DISABLE_COPY_MOVE(IndexFile)

    const QString &root() const { return m_root; }
    const QString &path() const { return m_path; }

    /// Its rows can be read until the same statement runs again.
    QSqlQuery &run(const QString &sql, const QVariantList &parameters = {});
    /// The first failure, if there was one.
    Result<> state() const;

private:
    IndexFile(QString root, QString path);

    bool prepareSchema();
    void removeFiles() const;

    QString m_root;
    QString m_path;
    QString m_connectionName;
    std::map<QString, std::unique_ptr<QSqlQuery>> m_statements;
    QString m_failure;
    bool m_isDamaged = false;
};

} // namespace cr::index
