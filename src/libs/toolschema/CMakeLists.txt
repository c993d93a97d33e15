add_module(toolschema SOURCES ToolParameters.cpp)
