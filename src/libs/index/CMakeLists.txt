add_module(index
    SOURCES
        IgnoreRules.cpp
        IndexFile.cpp
        ProjectWalk.cpp
        Search.cpp
        Update.cpp
        Words.cpp
    USES confinement storage)
target_link_libraries(index PRIVATE libgit2::libgit2package)
