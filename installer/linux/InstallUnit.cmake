# Installs the systemd unit. This runs at install time, since only then is the prefix known.
get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
get_filename_component(cli "${bin_folder}/cursor-remote-cli" ABSOLUTE BASE_DIR "${prefix}")
string(REPLACE "%" "%%" cli "${cli}")

# Under any other prefix, such as ~/.local, systemd looks only among the data.
if(prefix MATCHES "^/usr(/local)?$")
    set(units "${prefix}/lib/systemd/user")
else()
    set(units "${prefix}/share/systemd/user")
endif()

set(template "${CMAKE_CURRENT_LIST_DIR}/cursor-remote.service.in")
file(INSTALL "${template}" DESTINATION "${units}" RENAME cursor-remote.service)
configure_file("${template}" "$ENV{DESTDIR}${units}/cursor-remote.service" @ONLY NO_SOURCE_PERMISSIONS)
