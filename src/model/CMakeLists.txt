add_module(model
    SOURCES
        BuiltInAgent.cpp
        ControlsJson.cpp
        ElementJson.cpp
        HookEvent.cpp
        Invisibles.cpp
        Json.cpp
        LastLine.cpp
        MessageDiff.cpp
        Prose.cpp
        RoleTitle.cpp
        ToolParameters.cpp
        Verification.cpp
    USES base)
