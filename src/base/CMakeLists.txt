add_module(base
    SOURCES
        DataDir.cpp
        Database.cpp
        EnvFile.cpp
        Logging.cpp
        Random.cpp
        Schema.cpp
        Settings.cpp
        TextFile.cpp
        os/Console.cpp
        os/LocalSocketName.cpp
        os/ShutdownSignal.cpp
        os/UserIdle.cpp
    USES Qt6::Network Qt6::Sql)
