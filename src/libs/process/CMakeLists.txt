add_module(process SOURCES Backend.cpp PowerShell.cpp Process.cpp Wsl.cpp USES platform)
