add_module(http
    SOURCES
        GuardedListener.cpp
        Message.cpp
        QtServerAdapter.cpp
        Server.cpp
    USES base Qt6::WebSockets)
target_link_libraries(http PRIVATE Qt6::HttpServer)
