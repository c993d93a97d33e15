add_module(model
    SOURCES
        HookEvent.cpp
        LastLine.cpp
        MessageDiff.cpp
        RoleTitle.cpp
        Verification.cpp
        json/ControlsJson.cpp
        json/ElementJson.cpp
        json/Json.cpp
    USES base text)
