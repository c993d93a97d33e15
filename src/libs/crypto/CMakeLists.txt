find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)

add_module(crypto SOURCES CertificateKey.cpp P256Key.cpp PushEncryption.cpp Vapid.cpp USES base)
target_link_libraries(crypto PRIVATE OpenSSL::Crypto)
