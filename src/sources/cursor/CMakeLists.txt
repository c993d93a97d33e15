add_subdirectory(disk)
add_subdirectory(launch)
add_subdirectory(screen)

add_module(cursor
    SOURCES
        AutoReveal.cpp
        CursorSource.cpp
        CursorWindow.cpp
        Page.cpp
        PageScript.cpp
        ReadingChecks.cpp
        SelectorsFile.cpp
        StoredContent.cpp
        WindowSet.cpp
        drive/AnswerFlow.cpp
        drive/Driver.cpp
        drive/MenuFlow.cpp
        drive/OperationFlow.cpp
        drive/PromptFlow.cpp
        drive/Typist.cpp
        mirror/ChatCondition.cpp
        mirror/ChatSet.cpp
        mirror/MirroredChat.cpp
        mirror/Report.cpp
        mirror/WindowSnapshot.cpp
        mirror/Transcript.cpp
    USES hub cdp cursor_disk cursor_launch cursor_screen html QCoro6::Core)
target_link_libraries(cursor PRIVATE resources)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 wrongly sees this in every Result that a QCoro task returns: a variant inside a variant.
    target_compile_options(cursor PRIVATE -Wno-maybe-uninitialized)
    # In a unity build it takes each source for a header, and objects to a coroutine that holds a lambda.
    target_compile_options(cursor PRIVATE -Wno-subobject-linkage)
endif()
