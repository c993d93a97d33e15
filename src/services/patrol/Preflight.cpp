#include "services/patrol/Preflight.h"

namespace cr::patrol {
namespace {

using enum Check::State;

Check checkFolders(const Team &team)
{
    const TaskFiles &taskFiles = team.taskFiles;
    if (!taskFiles.problem.isEmpty())
        return {"folders", Unavailable, taskFiles.problem};
    if (!taskFiles.missingFolders.isEmpty())
        return {"folders", Degraded, team.pathOf(taskFiles.missingFolders.first()) + " is missing.",
                "Make it, or create a team."};
    if (taskFiles.isCut)
        return {"folders", Degraded, "A folder has over 2,000 files, and only the newest are read.",
                "Move finished ones to log/."};
    for (const TaskFile &file : taskFiles.all) {
        if (file.kind != TaskFile::Kind::Archived && !file.problem.isEmpty())
            return {"folders", Degraded, file.problem};
    }
    return {"folders", Works, "The files are in " + team.context.settings.patrolRoot + u'.'};
}

Check checkTeamFile(const std::optional<TeamFile> &file)
{
    if (!file)
        return {"team file", Works, "There is no codeflow.json, so the chats' titles give the roles."};
    if (!file->problem.isEmpty())
        return {"team file", Degraded, file->problem, "Mend it. Meanwhile the chats' titles give the roles."};
    return {"team file", Works, QString("codeflow.json lists %1 roles.").arg(file->roles.size())};
}

Check checkWindow(const Team &team)
{
    if (team.window())
        return {"window", Works, "The project's window of Cursor answers."};
    if (team.isInReach())
        return {"window", Works, "The project's chats are reached without their window."};
    const SourceInfo cursor = team.context.hub.roster.defaultSource();
    return {"window", team.context.screen.isOn() ? Degraded : Unavailable,
            "The project's window of Cursor cannot be reached.",
            cursor.isConnected() ? QString("Open the project in an editor window.") : cursor.health.detail};
}

Check checkRoles(const Team &team, const RoleAssignments &assignments)
{
    if (!team.isInReach())
        return {"roles", Degraded, "Without the window, the chats cannot be listed."};
    for (const Member &member : assignments.members()) {
        if (member.chatId.isEmpty())
            return {"roles", Degraded, member.problem};
    }
    if (assignments.members().isEmpty())
        return {"roles", Unavailable, "No chat has a role's title.",
                team.window() ? QString("Title them like 01-PM and 02-DEV, or create a team.")
                              : QString("Title them like 01-PM and 02-DEV.")};
    return {"roles", Works, "Each role has one chat."};
}

Check checkRoleFiles(const Team &team, const RoleAssignments &assignments)
{
    QStringList lacking;
    for (const Member &member : assignments.members()) {
        if (team.taskFiles.roleFileOf(member.role).isEmpty())
            lacking.append(member.role);
    }
    if (lacking.isEmpty())
        return {"role files", Works, "No role lacks its file."};
    return {"role files", Degraded, "No file tells " + lacking.join(", ") + " how the team works.",
            "Write " + team.pathOf("roles/" + lacking.first() + ".md") + ", unless the chat knows."};
}

Check checkOcr(const Team &team)
{
    Check check = team.context.screen.check();
    if (check.state == Works)
        check.reason = team.context.screen.isOn() ? QString("OCR is ready to stand in.")
                                                  : QString("The OCR fallback is off.");
    return check;
}

} // namespace

QList<Check> preflight(const Team &team, const RoleAssignments &assignments)
{
    return {checkFolders(team),
            checkTeamFile(team.taskFiles.teamFile),
            checkWindow(team),
            checkRoles(team, assignments),
            checkRoleFiles(team, assignments),
            checkOcr(team)};
}

} // namespace cr::patrol
