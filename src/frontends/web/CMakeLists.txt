add_module(web
    SOURCES
        AgentApi.cpp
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
        PatrolApi.cpp
        Queries.cpp
        StaticFiles.cpp
        VerifyApi.cpp
        WebFrontend.cpp
        socketio/EngineServer.cpp
        socketio/EngineSession.cpp
        socketio/Packet.cpp
        socketio/Socket.cpp
    USES access alerts guard html http hub operators patrol review)
target_link_libraries(web PRIVATE resources)
