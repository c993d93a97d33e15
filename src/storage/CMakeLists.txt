add_module(storage
    SOURCES
        DataDir.cpp
        DataDirRecovery.cpp
        Database.cpp
        KeyValueStore.cpp
        Schema.cpp
        Secrets.cpp
    USES settings Qt6::Sql)
