add_module(access
    SOURCES
        Access.cpp
        Devices.cpp
        Names.cpp
        OneTimeCodes.cpp
        PhoneAddress.cpp
        TelegramBot.h
        TelegramUsers.cpp
        https/Certificate.cpp
        https/Https.cpp
        https/ServeConfig.cpp
        https/Tailscale.cpp
        https/TailscaleProgram.cpp
    USES crypto hub)
