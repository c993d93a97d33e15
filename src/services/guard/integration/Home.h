#pragma once

#include "services/guard/integration/ProjectFiles.h"

#include <memory>

namespace cr::integration {

/// A home folder, with the hooks.json that Cursor reads for every project: this computer's, or that of a WSL
/// distribution, where each call blocks for as long as wsl.exe takes.
class Home
{
public:
    struct Found {
        QString path; ///< Of hooks.json, past any links.
        Content bytes;
        bool hasFolder = false; ///< .cursor is there.
        bool hasCursor = false; ///< Cursor has been used with this home.
        /// What runs our hook from there. Removal needs none.
        Result<QString> command = QString();
    };

    virtual ~Home() = default;

    virtual Result<Found> inspect(const QString &dataDir) const = 0;
    virtual Result<> apply(const Edit &edit) const = 0;
    /// Only if .cursor is empty, and no link.
    virtual void removeFolder() const = 0;
};

std::unique_ptr<Home> openLocalHome();
Result<std::unique_ptr<Home>> openWslHome(const QString &distribution);

/// Both block, and neither starts a distribution.
QStringList runningWslDistributions();
bool isWslDistribution(const QString &name);

} // namespace cr::integration
