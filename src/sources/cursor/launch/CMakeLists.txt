add_module(cursor_launch
    SOURCES
        Diagnosis.cpp
        Installation.cpp
        InstalledVersion.cpp
        Launcher.cpp
        MenuShortcut.cpp
        ProjectName.cpp
        Refusal.cpp
        Starter.cpp
    USES model)
