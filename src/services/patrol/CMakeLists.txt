add_module(patrol
    SOURCES
        NudgeSender.cpp
        Patrol.cpp
        Preflight.cpp
        RoleAssignments.cpp
        RoleVisitor.cpp
        StoredTeamState.cpp
        TaskFiles.cpp
        Tasks.cpp
        Team.cpp
        TeamFiles.cpp
        TeamNotices.cpp
        TeamOverview.cpp
        TeamPoller.cpp
        TeamPresets.cpp
    USES hub)
