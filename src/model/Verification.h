#pragma once

#include <QDateTime>
#include <QJsonObject>

#include <optional>

namespace cr {

/// One run of a project's check command, for one chat.
struct Verification {
    QString command;
    std::optional<int> exitCode; ///< None if it did not start, or did not end by itself.
    QString output;
    QDateTime beganAt;
    bool isOutdated = false; ///< The agent has worked since.

    bool hasPassed() const { return exitCode == 0; }
    QString status() const { return hasPassed() ? QString("PASS") : QString("FAIL"); }
    /// As in "FAIL: npm test exited with 1".
    QString summary() const;
};

QJsonObject toJson(const Verification &verification);

} // namespace cr
