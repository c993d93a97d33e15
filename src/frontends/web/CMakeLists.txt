add_module(web
    SOURCES
        AgentApi.cpp
        AlertApi.cpp
        Api.cpp
        ChangesJson.cpp
        CommandParser.cpp
        DeviceApi.cpp
        DeviceNews.cpp
        DriveApi.cpp
        DriveNews.cpp
        GuardApi.cpp
        PatrolApi.cpp
        Queries.cpp
        StaticFiles.cpp
        VerifyApi.cpp
        WebFrontend.cpp
        session/ClientSession.cpp
        session/ClientView.cpp
        session/CommandAllowance.cpp
        transport/Listener.cpp
        transport/Origin.cpp
        transport/socketio/EngineServer.cpp
        transport/socketio/EngineSession.cpp
        transport/socketio/Packet.cpp
        transport/socketio/Socket.cpp
    USES access alerts guard html http hub operators patrol review)
target_link_libraries(web PRIVATE resources)
