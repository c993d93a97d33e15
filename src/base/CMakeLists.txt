add_module(base SOURCES LogFile.cpp Logging.cpp Masking.cpp Random.cpp TextFile.cpp Worker.cpp)
