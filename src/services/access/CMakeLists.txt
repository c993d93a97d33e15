add_module(access
    SOURCES
        Access.cpp
        Devices.cpp
        PairingCodes.cpp
        PhoneAddress.cpp
    USES hub)
