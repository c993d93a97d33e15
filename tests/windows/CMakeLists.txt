# Stand-ins and tests for the run under Wine. The installer's tests would delete a real user's copy and data.
add_test_tool(netsh netsh)
add_test_tool(run_hidden run-hidden)
add_test_tool(screen_reader screen-reader Qt6::Network)
add_library(screen_reader_plugin MODULE screen-reader-plugin/Plugin.cpp)
use_build_options(screen_reader_plugin)
target_link_libraries(screen_reader_plugin PRIVATE Qt6::Gui Qt6::Network)
set_target_properties(screen_reader_plugin PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${test_tools}/plugins/generic")

# These are started with none of our DLLs on PATH.
add_executable(keep_desktop keep-desktop/main.cpp)
add_executable(linux_program linux-program/main.cpp)
target_link_libraries(keep_desktop PRIVATE build_options -static)
target_link_libraries(linux_program PRIVATE build_options ws2_32 -static)
set_target_properties(keep_desktop linux_program PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${test_tools}")
set(linux_programs "${test_tools}/linux-programs")
add_custom_command(TARGET linux_program POST_BUILD
    COMMAND mkdir -p "${linux_programs}"
    COMMAND ln -sf /bin/sh "${linux_programs}/sh"
    COMMAND ln -sf "${PROJECT_SOURCE_DIR}/tests/fakes/cursor/wsl/wsl.exe" "${linux_programs}/wsl"
    COMMAND ln -sf /usr/bin/zbarimg "${linux_programs}/zbarimg"
    COMMAND cp $<TARGET_FILE:linux_program> "${linux_programs}/sh.exe"
    COMMAND cp $<TARGET_FILE:linux_program> "${linux_programs}/zbarimg.exe"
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

# The other desktop tests draw off screen, where Windows' fonts play no part.
add_test(NAME windows.fonts COMMAND desktop_tests TrayTest findsAFixedWidthFontForCommands -platform windows)

# The installer to upgrade from: the same programs as an earlier version, with files that the later one lacks.
set(old_stage "${CMAKE_CURRENT_BINARY_DIR}/old-stage")
set(script "${PROJECT_SOURCE_DIR}/installer/windows/installer.nsi")
# It is not compressed, which is quicker. Warning 8020 only says that the script's own choice is then ignored.
set(pack makensis -V2 -WX "-X!pragma warning disable 8020" "-XSetCompressor /FINAL zlib" "-XSetCompress off"
    -DVERSION=0.0.1-rc1 "-DSTAGE=${old_stage}")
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
