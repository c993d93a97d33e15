add_module(patrol
    SOURCES
        Cast.cpp
        Courier.cpp
        Ledger.cpp
        Notices.cpp
        Overview.cpp
        Papers.cpp
        Patrol.cpp
        Preflight.cpp
        Rounds.cpp
        Tasks.cpp
        Team.cpp
        TeamFiles.cpp
        TeamPresets.cpp
        Tour.cpp
    USES hub)
