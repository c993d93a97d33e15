#pragma once

#include <QJsonObject>
#include <QList>

#include <optional>

namespace cr::agent {

struct AcceptanceCheck {
    QString type;
    QString subject; ///< The file that must exist, or optionally the command that must pass.

    /// In our words, since a model's could claim more than is tested.
    QString describe() const;
    bool operator==(const AcceptanceCheck &) const = default;
};

struct RoundPlan {
    QString markdown;
    QList<AcceptanceCheck> checks;
    bool wantsE2b = false;
};

/// The JSON object in a model's answer, whatever is around it. Empty if there is none.
QJsonObject objectIn(const QString &answer);

/// Nothing if it is malformed.
std::optional<RoundPlan> parsePlan(const QString &answer);
/// Goes by the task's words.
RoundPlan defaultPlan(const QString &task);

} // namespace cr::agent
