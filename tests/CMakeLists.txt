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
add_unit_tests(alerts services/alerts)
add_unit_tests(awake services/awake)
add_unit_tests(review services/review)
add_unit_tests(desktop frontends/desktop)
add_unit_tests(telegram frontends/telegram)
add_unit_tests(telegram_text frontends/telegram-text)
add_unit_tests(web frontends/web)

# add_test_tool(NAME FOLDER USES...): a program that the Node tests run. They find it through TEST_TOOLS.
function(add_test_tool name folder)
    add_executable(${name} ${folder}/main.cpp)
    use_build_options(${name})
    target_link_libraries(${name} PRIVATE ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()

add_test_tool(secrets_probe secrets-probe keychain)
add_test_tool(telegram_text_probe telegram-text-probe telegram_text html)
if(NOT WIN32)
    find_package(Qt6 REQUIRED COMPONENTS DBus)
    add_test_tool(screen_reader screen-reader Qt6::DBus)
endif()

# Each FOLDER/NAME.test.js is a test of its own, called FOLDER.NAME.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.test.js)
foreach(script IN LISTS scripts)
    string(REGEX REPLACE "^(.*)/(.*)\\.test\\.js$" "\\1.\\2" name "${script}")
    add_test(NAME ${name} COMMAND "${NODE_PROGRAM}" --test --test-reporter=spec "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
    set_tests_properties(${name} PROPERTIES
        TIMEOUT 600 ENVIRONMENT "CURSOR_REMOTE_CLI=$<TARGET_FILE:cursor-remote-cli>;TEST_TOOLS=${CMAKE_CURRENT_BINARY_DIR}")
endforeach()
