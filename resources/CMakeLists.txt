find_program(NODE_PROGRAM node REQUIRED)
find_program(NPM_PROGRAM NAMES npm.cmd npm NAMES_PER_DIR REQUIRED)

# The npm packages are installed when the lock file differs from the one that they came from.
set(packages "${PROJECT_SOURCE_DIR}/node_modules")
set(lock_file "${PROJECT_SOURCE_DIR}/package-lock.json")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${lock_file}")
file(SHA256 "${lock_file}" lock_hash)
# esbuild is a native program, and Windows may share the checkout with WSL.
set(marker "${packages}/.installed-${CMAKE_HOST_SYSTEM_NAME}-${lock_hash}")
if(NOT EXISTS "${marker}")
    message(STATUS "Installing npm packages")
    execute_process(COMMAND "${NPM_PROGRAM}" ci --include=dev --ignore-scripts
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" COMMAND_ERROR_IS_FATAL ANY)
    file(TOUCH "${marker}")
endif()

# Cursor's Trusted Types policy rules out loading modules, so each folder's scripts are joined into one.
foreach(name page discover)
    file(GLOB_RECURSE parts CONFIGURE_DEPENDS ${name}/*.js)
    set(script "${CMAKE_CURRENT_BINARY_DIR}/${name}.js")
    add_custom_command(OUTPUT "${script}"
        COMMAND "${NODE_PROGRAM}" "${CMAKE_CURRENT_SOURCE_DIR}/join-page-script.js" ${name} "${script}"
        DEPENDS ${parts} join-page-script.js
        COMMENT "Joining the ${name} script"
        VERBATIM)
    set_source_files_properties("${script}" PROPERTIES QT_RESOURCE_ALIAS ${name}.js)
    list(APPEND scripts "${script}")
endforeach()

set(socket_io_client "${packages}/socket.io-client/dist/socket.io.min.js")
set_source_files_properties("${socket_io_client}" PROPERTIES QT_RESOURCE_ALIAS web/socket.io/socket.io.min.js)

# The phone fetches these on demand; web/syntax/languages.js says which it needs for what.
foreach(name core bash c clike cpp csharp css go java javascript json jsx kotlin markup powershell python ruby rust
        sql swift toml tsx typescript yaml)
    set(script "${packages}/prismjs/components/prism-${name}.min.js")
    set_source_files_properties("${script}" PROPERTIES QT_RESOURCE_ALIAS web/prism/prism-${name}.min.js)
    list(APPEND scripts "${script}")
endforeach()

# It has a folder of its own, since a worker's types differ from a page's.
set_source_files_properties(service-worker/sw.js PROPERTIES QT_RESOURCE_ALIAS web/sw.js)
list(APPEND scripts service-worker/sw.js)

file(GLOB_RECURSE web_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
    web/*.html web/*.js web/*.css web/*.svg web/*.png web/*.webmanifest)

add_library(resources STATIC "${PROJECT_BINARY_DIR}/precompiled.cpp")
target_link_libraries(resources PRIVATE Qt6::Core)
qt_add_resources(resources embedded PREFIX / FILES selectors.json ${scripts} "${socket_io_client}" ${web_files})
