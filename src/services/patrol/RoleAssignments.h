#pragma once

#include "services/patrol/Team.h"

namespace cr::patrol {

struct Member {
    QString role;  ///< "DEV".
    QString title; ///< "02-DEV", or the role if no chat is so titled.
    QString label;
    QString chatId;  ///< Empty if it has none, or more than one.
    QString problem; ///< Then, why.
    bool isAmbiguous = false;
};

/// Who is in a team: the chats with a role's title, then what the team file, our own chats and OCR add.
class RoleAssignments
{
public:
    explicit RoleAssignments(const Team &team);

    const QList<Member> &members() const { return m_members; }
    /// A member with a problem, if `role` means none or several.
    Member find(const QString &role) const;
    bool knows(const QString &role) const { return !meantBy(role).isEmpty(); }

private:
    void addTitled(QList<Chat> chats);
    void addListed(const QString &role, const QString &label);
    void bind(Member &member, const Binding &binding, const QList<Chat> &chats) const;
    QList<qsizetype> meantBy(const QString &role) const;
    QString lackOf(const QString &role) const;

    QList<Member> m_members;
    QList<TeamFile::Role> m_listed;
    bool m_isInReach;
};

/// OCR knows a window and a chat only by their names, so not where we know that a name has two bearers.
bool mayUseScreenFor(const Member &member, const Team &team);

/// The role that the team's file names, or else its first.
QString leaderOf(const Team &team, const RoleAssignments &assignments);

} // namespace cr::patrol
