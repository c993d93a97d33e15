add_module(text SOURCES Invisibles.cpp Prose.cpp)

# The phone page marks the same characters, from the same file.
set(blanks "${PROJECT_SOURCE_DIR}/resources/common/blank-characters.js")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${blanks}")
file(READ "${blanks}" ranges)
string(REGEX MATCHALL "0x[0-9a-f]+" bounds "${ranges}")
list(JOIN bounds "," bounds)
target_compile_definitions(text PRIVATE "BLANK_RANGE_BOUNDS=${bounds}")
