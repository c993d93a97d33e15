find_package(ZLIB REQUIRED)

add_module(http
    SOURCES
        CacheableFile.cpp
        Forwarding.cpp
        GuardedListener.cpp
        Message.cpp
        QtServerAdapter.cpp
        Server.cpp
        SocketGuard.cpp
    USES base Qt6::WebSockets)
target_link_libraries(http PRIVATE Qt6::HttpServer ZLIB::ZLIB)
