# What every target shares: warnings, Qt's strict conversions and one precompiled header.
add_library(build_options INTERFACE)
target_include_directories(build_options INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_compile_definitions(build_options INTERFACE
    QT_RESTRICTED_CAST_FROM_ASCII QT_NO_CAST_TO_ASCII QT_NO_URL_CAST_FROM_STRING QT_NO_FOREACH)
if(MSVC)
    target_compile_options(build_options INTERFACE /W4 /utf-8 /permissive- /Zc:__cplusplus /Zc:preprocessor /bigobj)
    target_compile_definitions(build_options INTERFACE NOMINMAX)
else()
    # Designated initialisers leave fields at their defaults on purpose.
    target_compile_options(build_options INTERFACE
        -Wall -Wextra -Wpedantic -Wshadow=local -Wnon-virtual-dtor
        -Wno-missing-field-initializers)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    target_compile_options(build_options INTERFACE -Wno-unknown-warning-option)
endif()

# A precompiled header is only reused by code with the same position independence.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/precompiled.cpp" CONTENT "// For targets that need a source file to exist.\n")
add_library(precompiled OBJECT "${PROJECT_BINARY_DIR}/precompiled.cpp")
target_link_libraries(precompiled PRIVATE build_options Qt6::Core)
target_precompile_headers(precompiled PRIVATE
    <QCoreApplication> <QDateTime> <QDeadlineTimer> <QDir> <QFuture> <QHash> <QJsonArray> <QJsonDocument> <QJsonObject>
    <QLoggingCategory> <QObject> <QPointer> <QRandomGenerator> <QRegularExpression> <QSet> <QString> <QTimer> <QUrl>
    <QVariant> <algorithm> <functional> <memory> <optional> <variant>)

function(use_build_options target)
    target_link_libraries(${target} PUBLIC build_options Qt6::Core)
    target_precompile_headers(${target} REUSE_FROM precompiled)
endfunction()

# add_module(NAME SOURCES files... [USES targets...]): a folder's static library and all that it may use.
function(add_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "" "SOURCES;USES")
    add_library(${name} STATIC ${module_SOURCES})
    use_build_options(${name})
    target_link_libraries(${name} PUBLIC ${module_USES})
endfunction()
