#pragma once

#include "storage/Database.h"

#include <QDateTime>
#include <QMap>

namespace cr::patrol {

/// What has been done about one file.
struct Entry {
    enum class State { Queued, Sending, Delivered, Unconfirmed, Passed };

    State state = State::Queued;
    QDateTime since;
    QString commandId; ///< Of its last nudge, unless that went by OCR.
    int reminders = 0;
};

/// A chat that we opened for a role. Cursor gives it a title of its own.
struct Binding {
    QString chatId;
    QString title;
};

/// All that is stored about one project's team.
struct StoredTeamState {
    QString folder; ///< The project's, which names the team: a window's id does not outlast Cursor.
    QString project;
    bool isOn = false;
    QMap<QString, Entry> entries;    ///< By TaskFile::key().
    QMap<QString, Binding> bindings; ///< By role.
    QStringList dismissed;           ///< Keys of notices.
    QList<QDateTime> nudgedAt;       ///< Within the last hour.
    QMap<QString, int> counters;
    QString highestTaskId; ///< Of all that were ever seen.
    QStringList closed;    ///< Keys of reports whose tasks the user has closed.
    /// It was stored by a version that read neither the archive nor most statuses.
    bool needsUpgrade = false;

    static QList<StoredTeamState> loadAll(Database &database);
    Result<> save(Database &database) const;
};

} // namespace cr::patrol
