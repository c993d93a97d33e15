add_module(web
    SOURCES
        ChangesJson.cpp
        ClientSession.cpp
        ClientView.cpp
        CommandAllowance.cpp
        CommandParser.cpp
        DeviceApi.cpp
        Listener.cpp
        Origin.cpp
        Queries.cpp
        StaticFiles.cpp
        WebFrontend.cpp
        socketio/EngineServer.cpp
        socketio/EngineSession.cpp
        socketio/Packet.cpp
        socketio/Socket.cpp
    USES access hub http review)
target_link_libraries(web PRIVATE resources)
