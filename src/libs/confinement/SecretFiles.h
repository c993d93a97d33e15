#pragma once

#include "libs/confinement/IgnoreRules.h"

#include <QHash>

namespace cr::confinement {

/// Whether its name, or that of a folder above it, says that it holds keys or passwords.
bool isSecretPath(const QString &relative);

/// The files of a project that must stay on this computer: those with a secret's name, and those that a
/// .cursorignore names. It reads each .cursorignore once, so make a new one for each job.
class SecretFiles
{
public:
    explicit SecretFiles(const QString &root);

    /// `relative` is from the project's folder, and need not exist.
    bool contains(const QString &relative, bool isFolder = false);

private:
    struct KnownFolder {
        bool isIgnored = false;
        IgnoreRules rules; ///< Its own, and those from above.
    };

    KnownFolder folderAt(const QStringList &names);

    QString m_top;             ///< Of the repository, which may lie above the project.
    QStringList m_namesToRoot; ///< From there to the project.
    QHash<QStringList, KnownFolder> m_folders;
};

} // namespace cr::confinement
