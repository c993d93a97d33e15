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

# The names of the phone page's chunks are known only once it is bundled, which is too late for qt_add_resources.
file(GLOB_RECURSE phone_sources CONFIGURE_DEPENDS web/* common/* service-worker/*.js)
set(phone_folder "${CMAKE_CURRENT_BINARY_DIR}/phone")
set(phone_code "${CMAKE_CURRENT_BINARY_DIR}/qrc_phone.cpp")
add_custom_command(OUTPUT "${phone_code}"
    COMMAND "${NODE_PROGRAM}" "${CMAKE_CURRENT_SOURCE_DIR}/bundle-phone-page.js" "${phone_folder}"
    COMMAND Qt6::rcc --name phone --no-zstd --output "${phone_code}" "${phone_folder}/phone.qrc"
    DEPENDS ${phone_sources} bundle-phone-page.js "${lock_file}"
    COMMENT "Bundling the phone page"
    VERBATIM)
set_source_files_properties("${phone_code}" PROPERTIES SKIP_AUTOGEN ON SKIP_UNITY_BUILD_INCLUSION ON)

add_library(resources STATIC "${phone_code}")
target_link_libraries(resources PRIVATE Qt6::Core)
qt_add_resources(resources embedded PREFIX / FILES selectors.json ${scripts})
