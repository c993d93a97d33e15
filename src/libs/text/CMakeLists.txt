add_module(text SOURCES Invisibles.cpp Prose.cpp)
