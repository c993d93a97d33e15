add_module(model
    SOURCES
        ChatStatus.cpp
        HookEvent.cpp
        LastLine.cpp
        MessageDiff.cpp
        RoleTitle.cpp
        Verification.cpp
        json/ControlsJson.cpp
        json/ElementJson.cpp
        json/Json.cpp
    USES base text)
