find_path(GUMBO_INCLUDE_DIR gumbo.h REQUIRED)
find_library(GUMBO_LIBRARY gumbo REQUIRED)
find_path(MD4C_INCLUDE_DIR md4c-html.h REQUIRED)
find_library(MD4C_HTML_LIBRARY md4c-html REQUIRED)
find_library(MD4C_LIBRARY md4c REQUIRED)

add_module(html SOURCES Markdown.cpp Sanitiser.cpp USES base text)
target_include_directories(html SYSTEM PRIVATE "${GUMBO_INCLUDE_DIR}" "${MD4C_INCLUDE_DIR}")
target_link_libraries(html PRIVATE "${GUMBO_LIBRARY}" "${MD4C_HTML_LIBRARY}" "${MD4C_LIBRARY}")
