find_package(Qt6Keychain REQUIRED)

add_module(keychain SOURCES SystemKeychain.cpp USES base)
target_link_libraries(keychain PRIVATE Qt6Keychain::Qt6Keychain)
