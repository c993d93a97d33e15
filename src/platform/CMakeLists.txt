add_module(platform
    SOURCES
        Console.cpp
        ExtraCaCertificates.cpp
        Firewall.cpp
        FolderWatch.cpp
        FreePort.cpp
        Heap.cpp
        LocalSocketName.cpp
        NetworkAdapters.cpp
        ProcessTree.cpp
        Processes.cpp
        Shortcut.cpp
        ShutdownSignal.cpp
        SystemProxy.cpp
        UserIdle.cpp
    USES settings)
if(WIN32)
    target_link_libraries(platform PRIVATE iphlpapi ntdll ole32 shell32 user32 uuid)
endif()

add_subdirectory(power)
add_subdirectory(screen)
