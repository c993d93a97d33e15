find_package(Qt6 REQUIRED COMPONENTS Test)
find_program(MAKENSIS_PROGRAM makensis REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_executable(stand-in WIN32 StandIn.cpp "${PROJECT_SOURCE_DIR}/app/desktop/InstallerTask.cpp")
use_build_options(stand-in)
target_include_directories(stand-in PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(stand-in PRIVATE guard platform)
target_link_options(stand-in PRIVATE -s)
add_windows_resources(stand-in "Stand-in")

add_executable(netsh Netsh.cpp)
use_build_options(netsh)

# add_test_installer(VERSION [makensis options...]): the real script around the stand-in, as setup-VERSION.exe.
function(add_test_installer version)
    set(stage "${CMAKE_CURRENT_BINARY_DIR}/stage-${version}")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/setup-${version}.exe")
    set(script "${CMAKE_CURRENT_SOURCE_DIR}/../installer.nsi")
    file(GLOB parts CONFIGURE_DEPENDS ../nsis/*.nsh)
    foreach(name LICENSE.txt licenses/Qt.txt qml/QtQuick/only-in-${version}.txt only-in-${version}.txt)
        configure_file("${PROJECT_SOURCE_DIR}/LICENSE" "${stage}/${name}" COPYONLY)
    endforeach()
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_FILE:stand-in> "${stage}/cursor-remote.exe"
        COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_FILE:stand-in> "${stage}/cursor-remote-cli.exe"
        COMMAND "${MAKENSIS_PROGRAM}" -V2 -WX ${ARGN} -DVERSION=${version} "-DSTAGE=${stage}" "-DOUTPUT=${output}" "${script}"
        DEPENDS stand-in "${script}" ${parts}
        VERBATIM)
    add_custom_target(setup-${version} ALL DEPENDS "${output}")
endfunction()

add_test_installer(1.0.0)
add_test_installer(1.1.0-rc1)
# What the official NSIS would make. It is only compiled.
add_test_installer(1.2.0 -DTARGET=x86-unicode)

add_executable(installer_tests InstallerTest.cpp ResourcesTest.cpp)
use_build_options(installer_tests)
target_link_libraries(installer_tests PRIVATE platform test_main version)
target_compile_definitions(installer_tests PRIVATE PROJECT_VERSION="${PROJECT_VERSION}")
add_test(NAME installer COMMAND installer_tests)
# It shares the Start menu and the registry with the other tests.
set_tests_properties(installer PROPERTIES TIMEOUT 600 RUN_SERIAL ON)
