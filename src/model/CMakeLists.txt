add_module(model
    SOURCES
        ControlsJson.cpp
        ElementJson.cpp
        Invisibles.cpp
        Json.cpp
        LastLine.cpp
        MessageDiff.cpp
        Prose.cpp
        RoleTitle.cpp
    USES base)
