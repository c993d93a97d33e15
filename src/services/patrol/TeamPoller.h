#pragma once

#include "services/patrol/NudgeSender.h"
#include "services/patrol/RoleVisitor.h"
#include "services/patrol/TeamNotices.h"

namespace cr::patrol {

/// One team's patrol. Each round reads its folder, queues what is new or overdue, and moves the queue along.
class Rounds : public QObject
{
    Q_OBJECT

public:
    Rounds(const Context &context, Ledger ledger);

    /// The reports that are there when it is switched on wake nobody.
    Result<> setOn(bool isOn);
    /// At once, for what the user has just asked for.
    void reread();

    Team team;
    Tour tour{team};

signals:
    void roundEnded();

private:
    void passOverReports();
    void start();
    void beginRound();
    void endRound();
    bool admitNewPapers();
    bool followChats(const Cast &cast);
    bool queueReminders(const QList<Task> &tasks);
    void forgetThoseGone();

    Courier m_courier{team};
    Notices m_notices{team};
    QHash<QString, QString> m_lastLines; ///< By role.
    QTimer m_nextRound;
    int m_readings = 0; ///< A reading that a later one has overtaken is dropped.
};

} // namespace cr::patrol
