find_package(yaml-cpp REQUIRED)

add_module(cursor_disk
    SOURCES
        Bubble.cpp
        ChatDatabase.cpp
        ChatEntry.cpp
        ChatHeaders.cpp
        CursorLog.cpp
        FolderUri.cpp
        GrowingFile.cpp
        KeyValueFile.cpp
        PlanFile.cpp
        PlanText.cpp
        TranscriptFile.cpp
    USES model Qt6::Sql)
# The target got its namespace in yaml-cpp 0.8.
if(TARGET yaml-cpp::yaml-cpp)
    target_link_libraries(cursor_disk PRIVATE yaml-cpp::yaml-cpp)
else()
    target_link_libraries(cursor_disk PRIVATE yaml-cpp)
endif()
