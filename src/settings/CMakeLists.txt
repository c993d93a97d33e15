add_module(settings
    SOURCES
        AgentSettings.cpp
        EnvFile.cpp
        SettingValues.cpp
        Settings.cpp
        SettingsStore.cpp
        UnknownSettings.cpp
    USES base Qt6::Network)
