find_package(Qt6 REQUIRED COMPONENTS Test)

add_module(test_main SOURCES support/TestMain.cpp USES Qt6::Test)
target_include_directories(test_main PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")

# add_unit_tests(MODULE FOLDER): one program from all of the folder's test classes, which CTest calls MODULE.
function(add_unit_tests module folder)
    file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
    add_executable(${module}_tests ${sources})
    use_build_options(${module}_tests)
    target_link_libraries(${module}_tests PRIVATE ${module} test_main)
    set_target_properties(${module}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    add_test(NAME ${module} COMMAND ${module}_tests)
    # After a crash Qt Test would attach a debugger, and can hang there.
    set_tests_properties(${module} PROPERTIES TIMEOUT 120 ENVIRONMENT QTEST_DISABLE_STACK_DUMP=1)
endfunction()

add_unit_tests(base base)
add_unit_tests(cdp libs/cdp)
add_unit_tests(html libs/html)
add_unit_tests(http libs/http)
add_unit_tests(workspace libs/workspace)
add_unit_tests(model model)
add_unit_tests(hub hub)
add_unit_tests(cursor sources/cursor)
add_unit_tests(cursor_disk sources/cursor-disk)
add_unit_tests(access services/access)
add_unit_tests(review services/review)
add_unit_tests(web frontends/web)

if(NOT WIN32)
    find_package(Qt6 REQUIRED COMPONENTS DBus)
    add_executable(screen_reader screen-reader/main.cpp)
    use_build_options(screen_reader)
    target_link_libraries(screen_reader PRIVATE Qt6::DBus)
    set_target_properties(screen_reader PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
endif()

# Each FOLDER/NAME.test.js is a test of its own, called FOLDER.NAME.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.test.js)
foreach(script IN LISTS scripts)
    string(REGEX REPLACE "^(.*)/(.*)\\.test\\.js$" "\\1.\\2" name "${script}")
    add_test(NAME ${name} COMMAND "${NODE_PROGRAM}" --test --test-reporter=spec "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
    set_tests_properties(${name} PROPERTIES
        TIMEOUT 600 ENVIRONMENT "CURSOR_REMOTE_CLI=$<TARGET_FILE:cursor-remote-cli>;SCREEN_READER=${CMAKE_CURRENT_BINARY_DIR}/screen_reader")
endforeach()
