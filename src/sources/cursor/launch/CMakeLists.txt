add_module(cursor_launch
    SOURCES
        DebugFlagRefusal.cpp
        Diagnosis.cpp
        Installation.cpp
        InstalledVersion.cpp
        Launcher.cpp
        MenuShortcut.cpp
        ProjectName.cpp
        Starter.cpp
    USES model platform)
