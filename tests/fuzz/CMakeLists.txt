file(GLOB sources CONFIGURE_DEPENDS targets/*.cpp)
add_module(fuzz SOURCES ${sources} USES cursor policy telegram_text web)
target_include_directories(fuzz PUBLIC "${PROJECT_SOURCE_DIR}/tests")

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    # Clang 14 cannot compile a coroutine with this check.
    target_compile_options(cursor PRIVATE -fno-sanitize=function)
    add_executable(fuzzer "${PROJECT_BINARY_DIR}/precompiled.cpp")
    target_link_libraries(fuzzer PRIVATE fuzz -fsanitize=fuzzer)
endif()
