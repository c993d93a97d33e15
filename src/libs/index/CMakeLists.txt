add_module(index
    SOURCES
        IndexFile.cpp
        ProjectWalk.cpp
        Search.cpp
        Update.cpp
        Words.cpp
    USES confinement storage)
