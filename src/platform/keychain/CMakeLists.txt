find_package(Qt6Keychain REQUIRED)

add_module(keychain SOURCES SystemKeychain.cpp USES storage)
target_link_libraries(keychain PRIVATE Qt6Keychain::Qt6Keychain)
