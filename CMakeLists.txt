cmake_minimum_required(VERSION 3.25)
project(CursorRemote VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_AUTOMOC ON)

# For every build and not only CI's, since it can hide a missing #include.
option(CMAKE_UNITY_BUILD "Compile a target's sources in batches, which is quicker" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12 CACHE STRING "Sources in a batch; 0 is the whole target")

option(BUILD_TESTING "Build the tests" ON)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Sql WebSockets HttpServer Qml Quick Svg TextToSpeech Widgets)
find_package(QCoro6 REQUIRED COMPONENTS Coro Core)
# Debian 12's libgit2 has no CMake package.
find_package(libgit2 CONFIG QUIET)
if(NOT TARGET libgit2::libgit2package)
    find_library(LIBGIT2_LIBRARY git2 REQUIRED)
    add_library(libgit2::libgit2package INTERFACE IMPORTED)
    target_link_libraries(libgit2::libgit2package INTERFACE "${LIBGIT2_LIBRARY}")
endif()

include(src/Modules.cmake)

add_subdirectory(src)
add_subdirectory(resources)
add_subdirectory(app)
add_subdirectory(installer)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
