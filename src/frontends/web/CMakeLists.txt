add_module(web
    SOURCES
        AlertApi.cpp
        Api.cpp
        ChangesJson.cpp
        ClientSession.cpp
        ClientView.cpp
        CommandAllowance.cpp
        CommandParser.cpp
        DeviceApi.cpp
        DeviceNews.cpp
        DriveApi.cpp
        DriveNews.cpp
        GuardApi.cpp
        Listener.cpp
        Origin.cpp
        Queries.cpp
        StaticFiles.cpp
        WebFrontend.cpp
        socketio/EngineServer.cpp
        socketio/EngineSession.cpp
        socketio/Packet.cpp
        socketio/Socket.cpp
    USES access alerts guard hub http operators review)
target_link_libraries(web PRIVATE resources)
