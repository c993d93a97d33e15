add_module(git
    SOURCES
        ChangeReader.cpp
        Comparison.cpp
        Fingerprint.cpp
        GitOutput.cpp
        LocalHost.cpp
        PatchWriter.cpp
        Repository.cpp
        WorkCopy.cpp
        WslHost.cpp
    USES confinement process)
