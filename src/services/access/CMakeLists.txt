add_module(access
    SOURCES
        Access.cpp
        Devices.cpp
        Names.cpp
        OneTimeCodes.cpp
        PhoneAddress.cpp
        TelegramBot.h
        TelegramUsers.cpp
    USES hub)
