#pragma once

#include "services/patrol/Tasks.h"

namespace cr::patrol {

/// What a team needs the user for, in the inbox. Each follows from the files and the ledger, so it outlasts a
/// restart and leaves with its cause.
class Notices : private RequestOwner
{
public:
    explicit Notices(Team &team) : m_team(team) {}
    ~Notices() override { publish({}); }
    Q_DISABLE_COPY_MOVE(Notices)

    void update(const Cast &cast, const QList<Task> &tasks, const QList<Paper> &due);
    void withdrawAll() { publish({}); }

private:
    struct Notice {
        QString key;
        QString role; ///< Whose chat it is shown with.
        QString text;
        QList<Action> actions; ///< Besides Dismiss.
        Paper paper;
        QString chatId;
    };

    QList<Notice> aboutTasks(const QList<Task> &tasks) const;
    QList<Notice> aboutReports(const Cast &cast) const;
    bool isNews(const Paper &paper) const;
    QList<Notice> aboutQueue(const Cast &cast, const QList<Paper> &due) const;
    void publish(const QList<Notice> &notices);
    void answer(const Request &request, const Action &action, const QString &typed, Acted acted) override;
    Result<> reply(const Paper &paper, const QString &text);

    Team &m_team;
    QList<Notice> m_posted;
};

} // namespace cr::patrol
