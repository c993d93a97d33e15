add_module(base SOURCES LogFile.cpp Logging.cpp Random.cpp TextFile.cpp Worker.cpp)
