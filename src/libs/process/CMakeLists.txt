add_module(process SOURCES Backend.cpp Bash.cpp PowerShell.cpp Process.cpp Wsl.cpp USES platform)
