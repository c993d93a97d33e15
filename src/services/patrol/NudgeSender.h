#pragma once

#include "services/patrol/Tasks.h"

namespace cr::patrol {

/// Wakes one role at a time: through the outbox, or if that cannot reach it, by OCR.
class NudgeSender : public QObject
{
public:
    /// Finds out what became of the nudges that an earlier run had begun.
    explicit NudgeSender(Team &team);

    /// Starts the oldest nudge that can go now.
    void deliver(const RoleAssignments &assignments, const QList<TaskFile> &due);

private:
    struct Nudge {
        Member member;
        QStringList keys;
        QString text;
        QString names; ///< Of its files, for the trace.
    };

    bool expectsMore(const RoleAssignments &assignments, const Member &member, const TaskFile &oldest) const;
    Nudge nudgeFor(const Member &member, const QList<TaskFile> &taskFiles) const;
    QString reasonToWait(const Member &member) const;
    void sendByOutbox(const Nudge &nudge);
    void switchBack(const QString &from, const QString &to, int tries, const std::function<void()> &then);
    void sendByScreen(const Nudge &nudge, const Outcome &firstFailure);
    bool markAsSending(const Nudge &nudge, const QString &commandId);
    void settle(const QString &commandId, const Outcome &outcome);
    void conclude(const Nudge &nudge, const Outcome &outcome);
    void wait(const QString &role, const QString &reason);

    Team &m_team;
};

} // namespace cr::patrol
