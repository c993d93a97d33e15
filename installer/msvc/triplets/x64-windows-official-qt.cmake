set(VCPKG_TARGET_ARCHITECTURE x64)
set(VCPKG_BUILD_TYPE release)
# Qt's binaries use the shared C++ runtime, so everything must.
set(VCPKG_CRT_LINKAGE dynamic)
# windeployqt would take a qt6keychain.dll for a part of Qt, and stop at not finding it there.
set(VCPKG_LIBRARY_LINKAGE static)
# Qt's TLS loads these DLLs.
if(PORT STREQUAL "openssl")
    set(VCPKG_LIBRARY_LINKAGE dynamic)
endif()

# vcpkg's own ports of these two would build a second Qt. Ours, in ../ports, use the installed one.
if(PORT MATCHES "^(qcoro|qtkeychain-qt6)$")
    # This also builds them again when the path, which holds Qt's version, changes.
    set(VCPKG_ENV_PASSTHROUGH QT_ROOT_DIR)
    file(TO_CMAKE_PATH "$ENV{QT_ROOT_DIR}" official_qt)
    set(VCPKG_CMAKE_CONFIGURE_OPTIONS "-DCMAKE_PREFIX_PATH=${official_qt}")
endif()
