add_module(dictation SOURCES Cleaning.cpp ControlWords.cpp Literals.cpp ModeSuggestion.cpp)
