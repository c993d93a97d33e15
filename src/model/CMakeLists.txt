add_module(model
    SOURCES
        Json.cpp
        MessageDiff.cpp
        Prose.cpp
    USES base)
