# The target "package", which makes dist/cursor-remote_VERSION_ARCHITECTURE.deb in the build folder.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME cursor-remote)
set(CPACK_PACKAGE_CONTACT "${PACKAGE_MAINTAINER}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "read and drive Cursor's agent chats from a phone")
set(CPACK_PACKAGE_DESCRIPTION
    "A tray app beside the Cursor editor that serves its agent chats to paired
phones: see what needs you, approve or skip commands, answer questions,
review the changes and send prompts. It has no cloud of its own.

The package also holds a console program, which runs the same relay without
a display, and a systemd user unit for that.")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_OUTPUT_FILE_PREFIX "${PROJECT_BINARY_DIR}/dist")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)

# With DESTDIR, the unit learns the real prefix and not the staging folder.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)

set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/OpenPermissions.cmake")

set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS runtime-packages.txt)
file(STRINGS runtime-packages.txt runtime_packages REGEX "^[^#]")
list(JOIN runtime_packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", hicolor-icon-theme")
# QtKeychain loads libsecret if it is there.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "git, libsecret-1-0, qt6-wayland, xdg-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, speech-dispatcher-espeak-ng, tesseract-ocr")

include(CPack)
