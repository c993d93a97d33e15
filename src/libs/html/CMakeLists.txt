find_path(GUMBO_INCLUDE_DIR gumbo.h REQUIRED)
find_library(GUMBO_LIBRARY gumbo REQUIRED)

add_module(html SOURCES Sanitiser.cpp USES base)
target_include_directories(html SYSTEM PRIVATE "${GUMBO_INCLUDE_DIR}")
target_link_libraries(html PRIVATE "${GUMBO_LIBRARY}")
