add_module(operators
    SOURCES
        AgentScreen.cpp
        Drive.cpp
        Errands.cpp
        FinishDigest.cpp
        Memory.cpp
        Merger.cpp
        Operators.cpp
        Projects.cpp
        Registry.cpp
        Spawner.cpp
        Summaries.cpp
        questions/Decisions.cpp
        questions/Grants.cpp
        voice/Dictation.cpp
        voice/Speech.cpp
    USES dictation hub llm)
