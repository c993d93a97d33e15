#pragma once

#include "services/patrol/Tasks.h"

namespace cr::patrol {

/// What a team needs the user for, in the inbox. Each follows from the files and the stored state, so it
/// outlasts a restart and leaves with its cause.
class TeamNotices : public QObject, private RequestOwner
{
public:
    explicit TeamNotices(Team &team) : m_team(team) {}
    ~TeamNotices() override { publish({}); }
    Q_DISABLE_COPY_MOVE(TeamNotices)

    void update(const RoleAssignments &assignments, const QList<Task> &tasks, const QList<TaskFile> &due);
    void withdrawAll() { publish({}); }

private:
    struct Notice {
        QString key;
        QString role; ///< Whose chat it is shown with.
        QString text;
        QList<Action> actions; ///< Besides Dismiss.
        TaskFile taskFile;
        QString chatId;
    };

    QList<Notice> aboutTasks(const QList<Task> &tasks) const;
    QList<Notice> aboutReports(const RoleAssignments &assignments, const QList<Task> &tasks) const;
    bool isNews(const TaskFile &taskFile) const;
    QList<Notice> aboutQueue(const RoleAssignments &assignments, const QList<TaskFile> &due) const;
    void publish(const QList<Notice> &notices);
    void answer(const Request &request, const Action &action, const QString &typed,
                ActionCallback acted) override;
    void reply(const TaskFile &taskFile, const QString &text, const Done &done);
    void settle(const Notice &notice, const QString &role, const ActionCallback &acted);

    Team &m_team;
    QList<Notice> m_posted;
};

} // namespace cr::patrol
