add_module(base
    SOURCES
        DataDir.cpp
        Database.cpp
        EnvFile.cpp
        LogFile.cpp
        Logging.cpp
        OwnAuthorities.cpp
        Random.cpp
        Remembered.cpp
        Salvage.cpp
        Schema.cpp
        Secrets.cpp
        SettingValues.cpp
        Settings.cpp
        SettingsStore.cpp
        TextFile.cpp
        os/Adapters.cpp
        os/Console.cpp
        os/Firewall.cpp
        os/FreePort.cpp
        os/Heap.cpp
        os/LocalSocketName.cpp
        os/Processes.cpp
        os/Shortcut.cpp
        os/ShutdownSignal.cpp
        os/SystemProxy.cpp
        os/UserIdle.cpp
        os/Voice.cpp
    USES Qt6::Network Qt6::Sql)
if(WIN32)
    target_link_libraries(base PRIVATE iphlpapi ntdll ole32 shell32 user32 uuid)
endif()

add_subdirectory(power)
add_subdirectory(screen)
