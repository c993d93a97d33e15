add_module(access
    SOURCES
        network/Certificate.cpp
        network/Https.cpp
        network/PhoneAddress.cpp
        network/ServeConfig.cpp
        network/Tailscale.cpp
        network/TailscaleProgram.cpp
        pairing/Access.cpp
        pairing/Devices.cpp
        pairing/DisplayName.cpp
        pairing/OneTimeCodes.cpp
        pairing/TelegramBot.h
        pairing/TelegramUsers.cpp
    USES crypto hub platform)
