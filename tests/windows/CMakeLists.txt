# Stand-ins and tests for the run under Wine. The installer's tests would delete a real user's copy and data.
add_test_tool(keep_desktop keep-desktop)
add_test_tool(netsh netsh)
add_test_tool(run_hidden run-hidden)
add_test_tool(screen_reader screen-reader ole32 oleaut32 uuid)

# Tests copy it anywhere, so it needs no DLL.
add_executable(linux_program linux-program/main.cpp)
target_link_libraries(linux_program PRIVATE build_options ws2_32 -static)
set_target_properties(linux_program PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${test_tools}")
set(linux_programs "${test_tools}/linux-programs")
add_custom_command(TARGET linux_program POST_BUILD
    COMMAND mkdir -p "${linux_programs}"
    COMMAND ln -sf /bin/sh "${linux_programs}/sh"
    COMMAND ln -sf "${PROJECT_SOURCE_DIR}/tests/fakes/cursor/wsl/wsl.exe" "${linux_programs}/wsl"
    COMMAND cp $<TARGET_FILE:linux_program> "${linux_programs}/sh.exe"
    COMMAND cp $<TARGET_FILE:linux_program> "${linux_programs}/wsl.exe"
    VERBATIM)

add_executable(installer_tests installer/InstallerTest.cpp installer/ResourcesTest.cpp)
use_build_options(installer_tests)
target_link_libraries(installer_tests PRIVATE platform test_main version)
target_compile_definitions(installer_tests PRIVATE "PROJECT_VERSION=\"${PROJECT_VERSION}\""
    "STAGE_FOLDER=\"Z:${STAGE_FOLDER}\"" "DIST_FOLDER=\"Z:${DIST_FOLDER}\"")
set_target_properties(installer_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${test_tools}")
add_test(NAME installer COMMAND installer_tests)
set_tests_properties(installer PROPERTIES TIMEOUT 900 COST 900)

# The installer to upgrade from: the same programs as an earlier version, with files that the later one lacks.
set(old_stage "${CMAKE_CURRENT_BINARY_DIR}/old-stage")
set(script "${PROJECT_SOURCE_DIR}/installer/windows/installer.nsi")
set(pack makensis -V2 -WX "-XSetCompressor /FINAL zlib" "-XSetCompress off" -DVERSION=0.0.1-rc1 "-DSTAGE=${old_stage}")
add_custom_command(OUTPUT "${test_tools}/old-setup.exe"
    COMMAND rm -rf "${old_stage}"
    COMMAND cp -r "${STAGE_FOLDER}" "${old_stage}"
    COMMAND touch "${old_stage}/only-in-old.txt" "${old_stage}/qml/QtQuick/only-in-old.txt"
    # What the official NSIS would make. It is only compiled.
    COMMAND ${pack} -DTARGET=x86-unicode "-DOUTPUT=${test_tools}/old-setup.exe" "${script}"
    COMMAND ${pack} "-DOUTPUT=${test_tools}/old-setup.exe" "${script}"
    DEPENDS "${DIST_FOLDER}/CursorRemote-${PROJECT_VERSION}-setup.exe"
    VERBATIM)
add_custom_target(old-setup ALL DEPENDS "${test_tools}/old-setup.exe")
