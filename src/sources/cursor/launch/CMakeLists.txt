add_module(cursor_launch
    SOURCES
        Diagnosis.cpp
        Installation.cpp
        Launcher.cpp
        ProjectName.cpp
        Start.cpp
    USES model)
