vcpkg_from_github(OUT_SOURCE_PATH source REPO frankosterfeld/qtkeychain REF "${VERSION}"
    SHA512 7a9c6a4f5b19c36283c18b426ee057e08250266411eaa7012af54d2453b9a91edcfba17be2508405fab9b42732bc33202fc708cc59f2ee9e650d978782e49703)

vcpkg_cmake_configure(SOURCE_PATH "${source}" OPTIONS -DBUILD_TESTING=OFF -DBUILD_TRANSLATIONS=OFF)
vcpkg_cmake_install()

vcpkg_cmake_config_fixup(PACKAGE_NAME Qt6Keychain CONFIG_PATH lib/cmake/Qt6Keychain)
vcpkg_install_copyright(FILE_LIST "${source}/COPYING")
