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

    /// The reports that are there when it is switched on wake nobody.
    Result<> setOn(bool isOn);
    /// At once, for what the user has just asked for.
    void reread();

    Team team;
    RoleVisitor tour{team};

signals:
    void roundEnded();

private:
    void passOverReports();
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
    int m_readings = 0; ///< A reading that a later one has overtaken is dropped.
};

} // namespace cr::patrol
