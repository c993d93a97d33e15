# Debian calls the library qrcodegencpp; vcpkg calls it nayuki-qr-code-generator.
find_path(QRCODEGEN_INCLUDE_DIR qrcodegen.hpp PATH_SUFFIXES qrcodegen REQUIRED)
find_library(QRCODEGEN_LIBRARY NAMES qrcodegencpp nayuki-qr-code-generator REQUIRED)

add_module(qr SOURCES QrCode.cpp TerminalQr.cpp USES base)
target_include_directories(qr SYSTEM PRIVATE "${QRCODEGEN_INCLUDE_DIR}")
target_link_libraries(qr PRIVATE "${QRCODEGEN_LIBRARY}")
