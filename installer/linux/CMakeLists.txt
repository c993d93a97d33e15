# What cmake --install and the Debian package hold.
include(GNUInstallDirs)
find_program(GZIP_PROGRAM gzip REQUIRED)

set(PACKAGE_MAINTAINER "CursorRemote maintainers <maintainers@cursor-remote.invalid>"
    CACHE STRING "The name and address of whoever hands out the Debian package")
set(documents "${CMAKE_INSTALL_DATAROOTDIR}/doc/cursor-remote")
set(icons "${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor")
string(TIMESTAMP day "%Y-%m-%d" UTC)
string(TIMESTAMP moment "%a, %d %b %Y %H:%M:%S +0000" UTC)

# install_compressed(TEMPLATE FOLDER): NAME.in is filled in and becomes NAME.gz, compressed as Debian's policy asks.
function(install_compressed template folder)
    cmake_path(GET template STEM LAST_ONLY name)
    set(file "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    configure_file("${template}" "${file}" @ONLY)
    execute_process(COMMAND "${GZIP_PROGRAM}" -9 -n INPUT_FILE "${file}" OUTPUT_FILE "${file}.gz"
        COMMAND_ERROR_IS_FATAL ANY)
    install(FILES "${file}.gz" DESTINATION "${folder}")
endfunction()

install(TARGETS cursor-remote cursor-remote-cli)
install(FILES cursor-remote.desktop DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/applications")
install(FILES "${PROJECT_SOURCE_DIR}/resources/web/icon.svg"
    DESTINATION "${icons}/scalable/apps" RENAME cursor-remote.svg)
foreach(size 48 256)
    install(FILES icons/${size}.png DESTINATION "${icons}/${size}x${size}/apps" RENAME cursor-remote.png)
endforeach()
install_compressed(cursor-remote.1.in "${CMAKE_INSTALL_MANDIR}/man1")
install_compressed(cursor-remote-cli.1.in "${CMAKE_INSTALL_MANDIR}/man1")
install_compressed(changelog.in "${documents}")

install(CODE "set(bin_folder [[${CMAKE_INSTALL_BINDIR}]])")
install(SCRIPT InstallUnit.cmake)

# Socket.IO's browser bundle holds the four after it.
set(embedded_licences "")
foreach(name preact prismjs socket.io-client engine.io-client engine.io-parser socket.io-parser
        @socket.io/component-emitter)
    file(READ "${PROJECT_SOURCE_DIR}/node_modules/${name}/LICENSE" licence)
    string(STRIP "${licence}" licence)
    string(APPEND embedded_licences "\n\n== ${name} ==\n\n${licence}")
endforeach()
configure_file(copyright.in copyright @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/copyright" DESTINATION "${documents}")

include(DebianPackage.cmake)
