#pragma once

#include "services/patrol/RoleAssignments.h"

namespace cr::patrol {

/// Called once with what was done, or why not.
using Done = std::function<void(const Result<QString> &)>;

/// Visits a team's roles in turn, and then goes back to the chat that was on screen. Nudges wait meanwhile.
class RoleVisitor : public QObject
{
public:
    explicit RoleVisitor(Team &team) : m_team(team) {}

    /// Opens a chat for each role of the team file that has none.
    void openChats(const Done &done);
    /// Switches to each role, and sends nothing.
    void testSwitches(const Done &done);

private:
    using Visit = void (RoleVisitor::*)(const Member &);

    void start(Visit visit, const Done &done, QDeadlineTimer timeout);
    void next(const QString &line = {});
    void openChat(const Member &member);
    void greet(const Member &member);
    void testSwitch(const Member &member);

    Team &m_team;
    Visit m_visit = nullptr;
    Done m_done;
    QList<Member> m_left;
    QStringList m_lines;
    QString m_shownBefore;
};

} // namespace cr::patrol
