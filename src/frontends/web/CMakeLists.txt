add_module(web
    SOURCES
        StaticFiles.cpp
        WebFrontend.cpp
        session/Channel.h
        session/ClientSession.cpp
        session/ClientView.cpp
        session/CommandAllowance.cpp
        transport/HttpApi.cpp
        transport/Listener.cpp
        transport/Origin.cpp
        transport/socketio/EngineServer.cpp
        transport/socketio/EngineSession.cpp
        transport/socketio/Packet.cpp
        transport/socketio/Socket.cpp
    USES access http ops)
target_link_libraries(web PRIVATE resources)
