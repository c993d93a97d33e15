add_module(dictation SOURCES Cleaning.cpp ControlWords.cpp Filler.cpp Literals.cpp ModeSuggestion.cpp)
