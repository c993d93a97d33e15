add_module(awake SOURCES KeepAwake.cpp USES hub platform)
