#pragma once

#include <QList>
#include <QString>

#include <atomic>
#include <optional>

namespace cr::index {

struct ProjectFile {
    QString path; ///< From the project's folder.
    qint64 size = 0;
    qint64 modified = 0; ///< In milliseconds since 1970.
};

/// In no order. It leaves out links, secrets, the folders of tools, and what .gitignore, .cursorignore or
/// git's own exclude file names.
QList<ProjectFile> listProjectFiles(const QString &root, const std::atomic_bool &isStopped);

/// Nothing for a file that is binary, is over 1 MB, holds a private key or cannot be read.
std::optional<QString> readSearchableText(const QString &root, const ProjectFile &file);

} // namespace cr::index
