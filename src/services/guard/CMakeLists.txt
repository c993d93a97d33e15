add_module(guard
    SOURCES
        Guard.cpp
        HookCall.cpp
        JsonFile.cpp
        PolicyFiles.cpp
        TrustedProjects.cpp
        integration/HooksFile.cpp
        integration/Integration.cpp
        integration/RulesFile.cpp
    USES hub policy)
