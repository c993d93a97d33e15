add_module(cdp
    SOURCES
        Connection.cpp
        Discovery.cpp
    USES base Qt6::WebSockets)
