add_module(control
    SOURCES
        ControlClient.cpp
        ControlServer.cpp
    USES access alerts guard hub)
