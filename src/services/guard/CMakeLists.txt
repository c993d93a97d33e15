add_module(guard
    SOURCES
        Guard.cpp
        HookCall.cpp
        JsonFile.cpp
        PolicyFiles.cpp
        TrustedProjects.cpp
        integration/GitExclusion.cpp
        integration/HooksFile.cpp
        integration/Integration.cpp
        integration/McpEntry.cpp
        integration/OwnFiles.cpp
        integration/ProjectFiles.cpp
        integration/SharedFile.cpp
    USES hub policy)
