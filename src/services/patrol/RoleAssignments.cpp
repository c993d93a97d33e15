#include "services/patrol/RoleAssignments.h"

#include "model/RoleTitle.h"

#include <algorithm>

namespace cr::patrol {

RoleAssignments::RoleAssignments(const Team &team)
    : m_listed(team.taskFiles.teamFile.value_or(TeamFile()).roles), m_isInReach(team.isInReach())
{
    const QList<Chat> chats = team.chats();
    addTitled(chats);
    for (const TeamFile::Role &role : std::as_const(m_listed))
        addListed(role.code, role.label);
    for (auto binding = team.storedState.bindings.begin(); binding != team.storedState.bindings.end();
         ++binding) {
        addListed(binding.key(), {});
        bind(m_members[meantBy(binding.key()).first()], binding.value(), chats);
    }
    for (const SeenRole &seen : team.lastScreenReport.value_or(ScreenReport()).roles)
        addListed(seen.title.section(u'-', 1), {});
}

Member RoleAssignments::find(const QString &role) const
{
    const QList<qsizetype> meant = meantBy(role);
    if (meant.size() == 1)
        return m_members[meant.first()];
    if (meant.isEmpty())
        return {.role = role, .title = role, .problem = lackOf(role)};
    return {.role = role,
            .title = role,
            .problem = QString("%1 could mean %2 or %3. Name one of them in full.")
                           .arg(role, m_members[meant[0]].title, m_members[meant[1]].title),
            .isAmbiguous = true};
}

void RoleAssignments::addTitled(QList<Chat> chats)
{
    const auto numberOf = [](const Chat &chat) {
        return RoleTitle::of(chat.title).value_or(RoleTitle()).number;
    };
    std::ranges::stable_sort(chats, {}, numberOf);
    for (const Chat &chat : std::as_const(chats)) {
        const auto title = RoleTitle::of(chat.title);
        if (!title || plainRole(title->name) == admin)
            continue;
        const auto twin = std::ranges::find(m_members, title->name, &Member::role);
        if (twin == m_members.end()) {
            m_members.append({title->name, title->text(), {}, chat.id});
        } else {
            twin->chatId.clear();
            twin->isAmbiguous = true;
            twin->problem =
                QString("More than one chat is titled as %1. Rename or delete all but one.").arg(title->name);
        }
    }
}

void RoleAssignments::addListed(const QString &role, const QString &label)
{
    QList<qsizetype> meant = meantBy(role);
    // If the team file lists both DEV and DEV2, they are two roles.
    meant.removeIf([&](qsizetype at) {
        return m_members[at].role != role &&
               std::ranges::count(m_listed, m_members[at].role, &TeamFile::Role::code) > 0 &&
               std::ranges::count(m_listed, role, &TeamFile::Role::code) > 0;
    });
    if (meant.isEmpty())
        m_members.append({role, role, label, {}, lackOf(role)});
    else if (!label.isEmpty())
        m_members[meant.first()].label = label;
}

/// A tab that has not been opened since our start may show no id, so the title is the second way to know it.
void RoleAssignments::bind(Member &member, const Binding &binding, const QList<Chat> &chats) const
{
    auto chat = std::ranges::find(chats, binding.chatId, &Chat::id);
    if (chat == chats.end() && binding.title.contains(member.role, Qt::CaseInsensitive) &&
        std::ranges::count(chats, binding.title, &Chat::title) == 1)
        chat = std::ranges::find(chats, binding.title, &Chat::title);
    if (chat != chats.end() && member.problem == lackOf(member.role) && !RoleTitle::of(chat->title)) {
        member.chatId = chat->id;
        member.problem.clear();
    }
}

QList<qsizetype> RoleAssignments::meantBy(const QString &role) const
{
    QStringList roles;
    for (const Member &member : m_members)
        roles.append(member.role);
    return rolesMeantBy(role, roles);
}

QString RoleAssignments::lackOf(const QString &role) const
{
    return m_isInReach ? QString("No chat plays %1. Title one like 02-%2.").arg(role, plainRole(role))
                       : QString("The project's window of Cursor cannot be reached.");
}

bool mayUseScreenFor(const Member &member, const Team &team)
{
    const auto isNamesake = [&storedState = team.storedState](const OpenProject &site) {
        return site.project == storedState.project && site.folder != storedState.folder;
    };
    return team.context.screen.isOn() && !member.isAmbiguous &&
           std::ranges::none_of(openProjectsIn(team.context.hub.roster), isNamesake);
}

QString leaderOf(const Team &team, const RoleAssignments &assignments)
{
    const QString named = team.taskFiles.teamFile.value_or(TeamFile()).leader;
    return assignments.knows(named) ? assignments.find(named).role : assignments.members().value(0).role;
}

} // namespace cr::patrol
