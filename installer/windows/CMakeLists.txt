enable_language(RC)

# add_windows_resources(TARGET DESCRIPTION): its icon, version information and manifest.
function(add_windows_resources target description)
    set(templates "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/resources")
    set(script "${CMAKE_CURRENT_BINARY_DIR}/${target}.rc")
    configure_file("${templates}/program.rc.in" "${script}" @ONLY)
    target_sources(${target} PRIVATE "${script}")
    target_include_directories(${target} PRIVATE "${templates}")
    set_source_files_properties("${script}" TARGET_DIRECTORY ${target}
        PROPERTIES OBJECT_DEPENDS "${templates}/icon.ico;${templates}/program.manifest")
    if(MSVC)
        # Its linker would add a second manifest.
        target_link_options(${target} PRIVATE /MANIFEST:NO)
    endif()
endfunction()

# Task Manager, the firewall and notifications show the description as the program's name.
add_windows_resources(cursor-remote "CursorRemote")
add_windows_resources(cursor-remote-cli "CursorRemote command line")
