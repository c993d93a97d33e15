add_module(workspace
    SOURCES
        Backend.cpp
        ChangeReader.cpp
        Comparison.cpp
        Confinement.cpp
        GitOutput.cpp
        LocalHost.cpp
        PatchWriter.cpp
        Process.cpp
        Repository.cpp
        WorkCopy.cpp
        Wsl.cpp
        WslHost.cpp
        edit/Document.cpp
        edit/LineDiff.cpp
        edit/UnifiedPatch.cpp
        index/IgnoreRules.cpp
        index/IndexFile.cpp
        index/ProjectWalk.cpp
        index/Search.cpp
        index/Update.cpp
        index/Words.cpp
    USES platform storage)
target_link_libraries(workspace PRIVATE libgit2::libgit2package)
