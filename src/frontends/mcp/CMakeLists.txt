add_module(mcp SOURCES McpServer.cpp Tools.cpp USES guard http operators ops)
