add_module(control SOURCES AgentConsole.cpp ControlClient.cpp ControlServer.cpp USES access alerts hub toolschema)
