add_subdirectory(disk)
add_subdirectory(launch)
add_subdirectory(screen)

add_module(cursor
    SOURCES
        AutoReveal.cpp
        ChatCatalog.cpp
        CursorSource.cpp
        CursorWindow.cpp
        Page.cpp
        PageScript.cpp
        ReadingChecks.cpp
        RouteMerger.cpp
        SelectorsFile.cpp
        StoredContent.cpp
        StoredElement.cpp
        WindowSet.cpp
        actions/AnswerFlow.cpp
        actions/ChatDriver.cpp
        actions/MenuFlow.cpp
        actions/ChatControlFlow.cpp
        actions/PromptFlow.cpp
        actions/PromptTyper.cpp
        hooks/AwayDetection.cpp
        hooks/ChatIndex.cpp
        hooks/CommandGate.cpp
        hooks/Conversation.cpp
        hooks/DiskWatcher.cpp
        hooks/HookClient.cpp
        hooks/HookProtocol.cpp
        hooks/HookRoute.cpp
        hooks/HookServer.cpp
        hooks/HookedChat.cpp
        hooks/HookedChats.cpp
        hooks/HookedSnapshot.cpp
        hooks/MessageView.cpp
        hooks/PromptDelivery.cpp
        hooks/TurnState.cpp
        hooks/Turns.cpp
        state/ChatCondition.cpp
        state/ChatSet.cpp
        state/PageReport.cpp
        state/TabHistory.cpp
        state/ToolOutcomes.cpp
        state/TrackedChat.cpp
        state/Transcript.cpp
        state/WindowSnapshot.cpp
    USES cdp cursor_disk cursor_launch cursor_screen edit html hub QCoro6::Core)
target_link_libraries(cursor PRIVATE resources)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 wrongly sees this in every Result that a QCoro task returns: a variant inside a variant.
    target_compile_options(cursor PRIVATE -Wno-maybe-uninitialized)
    # In a unity build it takes each source for a header, and objects to a coroutine that holds a lambda.
    target_compile_options(cursor PRIVATE -Wno-subobject-linkage)
endif()
