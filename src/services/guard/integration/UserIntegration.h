#pragma once

#include "services/guard/integration/Home.h"
#include "services/guard/integration/SharedFile.h"

#include <QDateTime>

namespace cr {

/// Puts our hooks into the user's own hooks.json, for every project, and takes them out again.
class UserIntegration
{
public:
    using EditPlan = integration::EditPlan;

    struct Status {
        enum class State {
            Absent,
            Outdated,  ///< Some are missing, or not as we would write them.
            Elsewhere, ///< They name another program, or another data folder.
            Current,
        };

        State state = State::Absent;
        bool hasCursor = false;
        QDateTime installedAt; ///< Invalid if they were not written with this data folder.
    };

    /// With a `distribution` it is the file inside WSL, and every call blocks for a while.
    explicit UserIntegration(QString dataDir, QString distribution = {});

    Result<Status> status() const;
    Result<EditPlan> planInstall() const;
    Result<EditPlan> planRemoval() const;
    Result<> carryOut(const EditPlan &plan) const;
    Result<> install() const;

    /// Whose record this is, among those of the projects. Nothing for a project's.
    static std::optional<QString> distributionOfRecord(const QString &key);

private:
    struct Found;

    Result<std::unique_ptr<integration::Home>> openHome() const;
    Result<Found> inspect() const;
    QString recordKey() const;

    QString m_dataDir;
    QString m_distribution;
};

} // namespace cr
