#pragma once

#include "services/guard/integration/ProjectFiles.h"

#include <QMap>

namespace cr {

/// Puts our hooks, rules, skills and MCP entry into a project's .cursor folder, and takes them out again.
class Integration
{
public:
    using EditPlan = integration::EditPlan;

    struct Options {
        quint16 mcpPort = 0; ///< Zero for no MCP entry.
        bool guardsEdits = false;
        bool givesHints = false;
    };

    /// The hook's program is the CLI beside the running one.
    explicit Integration(QString dataDir);

    Result<EditPlan> planInstall(const QString &folder, const Options &options) const;
    Result<EditPlan> planRemoval(const QString &folder) const;
    Result<> carryOut(const EditPlan &plan) const;

    bool isInstalledIn(const QString &folder) const;
    /// The user's own hooks too. Goes on past a place that fails, and then names each that did.
    Result<> removeEverywhere() const;

    /// The project that this MCP token was made for; empty if none.
    QString folderOfToken(const QString &token) const;
    QMap<QString, quint16> mcpPortsByFolder() const;

private:
    struct Found;

    Result<Found> inspect(const QString &folder) const;
    Result<> removeRecorded(const QString &key) const;
    QMap<QString, QJsonObject> mcpRecords() const;

    QString m_dataDir;
};

} // namespace cr
