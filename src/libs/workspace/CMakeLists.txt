add_module(workspace
    SOURCES
        ChangeReader.cpp
        Comparison.cpp
        GitOutput.cpp
        LocalHost.cpp
        PatchWriter.cpp
        Process.cpp
        Repository.cpp
        WorkCopy.cpp
        WslHost.cpp
    USES base)
