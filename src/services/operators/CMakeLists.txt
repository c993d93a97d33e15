add_module(operators
    SOURCES
        AgentScreen.cpp
        Decisions.cpp
        Dictation.cpp
        Drive.cpp
        Errands.cpp
        Grants.cpp
        Memory.cpp
        Merger.cpp
        News.cpp
        Operators.cpp
        Projects.cpp
        Registry.cpp
        Spawner.cpp
        Speech.cpp
        Summaries.cpp
    USES dictation hub llm)
