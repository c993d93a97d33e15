#pragma once

#include "base/Result.h"

#include <QJsonObject>
#include <QStringList>

namespace cr {

/// Puts our hooks and rules into a project's .cursor folder, and takes them out again.
class Integration
{
public:
    struct Edit {
        QString path;
        std::optional<QByteArray> before; ///< Nothing for a file that is not there.
        std::optional<QByteArray> after;
    };

    /// Making one changes nothing.
    struct Plan {
        QString folder;
        QList<Edit> edits;
        QStringList notes;
        /// What undoing needs. A removal has none.
        std::optional<QJsonObject> record;
        QStringList foldersToRemove; ///< If they are empty.
    };

    /// The hook's program is the CLI beside the running one.
    explicit Integration(QString dataDir);

    Result<Plan> planInstall(const QString &folder, bool guardsEdits = false) const;
    Result<Plan> planRemoval(const QString &folder) const;
    Result<> carryOut(const Plan &plan) const;

    bool isInstalledIn(const QString &folder) const;
    /// Goes on past a project that fails, and then names each that did.
    Result<> removeEverywhere() const;

private:
    struct Found;

    Result<Found> inspect(const QString &folder) const;
    QString recordsPath() const { return m_dataDir + "/integrated.json"; }

    QString m_dataDir;
};

} // namespace cr
