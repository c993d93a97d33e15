add_module(process SOURCES Backend.cpp Process.cpp Wsl.cpp USES platform)
