add_module(mcp SOURCES McpServer.cpp Questions.cpp ToolList.cpp Tools.cpp USES guard http operators toolschema)
