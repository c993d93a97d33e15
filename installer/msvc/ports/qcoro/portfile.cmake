vcpkg_from_github(OUT_SOURCE_PATH source REPO qcoro/qcoro REF "v${VERSION}"
    SHA512 f1da90c4a9bec5f52ec9f40caa30c8465658c6ff005c6c7e89aeb97acc4aefd5e34030493b7e51313a6d2b3fc59114f6ed6751f31f1c132ece173f0e22154c37)

set(unused_modules QML QTDBUS QTNETWORK QTQUICK QTTEST QTWEBSOCKETS)
list(TRANSFORM unused_modules REPLACE "^.+$" "-DQCORO_WITH_\\0=OFF" OUTPUT_VARIABLE left_out)
vcpkg_cmake_configure(SOURCE_PATH "${source}"
    OPTIONS -DUSE_QT_VERSION=6 -DBUILD_TESTING=OFF -DQCORO_BUILD_EXAMPLES=OFF ${left_out})
vcpkg_cmake_install()

foreach(package QCoro6 QCoro6Coro QCoro6Core)
    vcpkg_cmake_config_fixup(PACKAGE_NAME ${package} CONFIG_PATH lib/cmake/${package} DO_NOT_DELETE_PARENT_CONFIG_PATH)
endforeach()
file(REMOVE_RECURSE "${CURRENT_PACKAGES_DIR}/lib/cmake")
vcpkg_install_copyright(FILE_LIST "${source}/LICENSE")
