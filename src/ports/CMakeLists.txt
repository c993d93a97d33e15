add_module(ports SOURCES BuiltInAgent.cpp USES model)
