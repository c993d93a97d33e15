#pragma once

#include <QDateTime>
#include <QJsonObject>

#include <optional>

namespace cr {

/// One run of a project's check command, for one chat.
struct Verification {
    enum class Ending {
        Finished, ///< Also by running out of time.
        Cancelled,
        Interrupted, ///< We stopped while it ran.
    };

    QString command;
    std::optional<int> exitCode; ///< None if it did not start, or did not end by itself.
    QString output;
    QDateTime beganAt;
    bool isOutdated = false; ///< The files are not known to be those that it judged.
    QString note;            ///< Sentences for the user, such as why it is outdated. May be empty.
    Ending ending = Ending::Finished;

    bool hasPassed() const { return ending == Ending::Finished && exitCode == 0; }
    bool hasFailed() const { return ending == Ending::Finished && exitCode != 0; }
    /// PASS, FAIL, CANCELLED or INTERRUPTED.
    QString status() const;
    /// As in "FAIL: npm test exited with 1".
    QString summary() const;
    /// As in "3 min ago".
    QString ageAt(const QDateTime &now) const;
};

QJsonObject toJson(const Verification &verification);

} // namespace cr
