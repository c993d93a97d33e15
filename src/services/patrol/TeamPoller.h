#pragma once

#include "services/patrol/NudgeSender.h"
#include "services/patrol/RoleVisitor.h"
#include "services/patrol/TeamNotices.h"

namespace cr::patrol {

/// One team's patrol. Each round reads its folder, queues what is new or overdue, and moves the queue along.
class TeamPoller : public QObject
{
    Q_OBJECT

public:
    TeamPoller(const Context &context, StoredTeamState storedState);

    /// The reports that were last read wake nobody when it is switched on.
    Result<> setOn(bool isOn);
    /// Reads the team's folder on another thread, and then calls back.
    void reread(const std::function<void()> &then);

    Team team;
    RoleVisitor visitor{team};
    int switchRequests = 0; ///< Only the latest request to switch patrol on or off counts.

signals:
    void roundEnded();

private:
    void passOverReports();
    bool upgradeStoredState();
    void start();
    void beginRound();
    void endRound();
    bool admitNewFiles();
    bool followChats(const RoleAssignments &assignments);
    bool queueReminders(const QList<Task> &tasks);
    void forgetThoseGone();

    NudgeSender m_nudgeSender{team};
    TeamNotices m_notices{team};
    QHash<QString, QString> m_lastLines; ///< By role.
    QTimer m_nextRound;
    int m_readingsBegun = 0;
    int m_newestReading = 0; ///< A reading that a later one has overtaken is dropped.
};

} // namespace cr::patrol
