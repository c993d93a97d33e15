add_module(cursor
    SOURCES
        ChatCondition.cpp
        CursorSource.cpp
        CursorWindow.cpp
        MirroredChat.cpp
        Page.cpp
        PageScript.cpp
        ProjectName.cpp
        PromptFlow.cpp
        Report.cpp
        Transcript.cpp
        Typist.cpp
    USES hub cdp html QCoro6::Core)
target_link_libraries(cursor PRIVATE resources)
