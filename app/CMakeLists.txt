add_module(wiring
    SOURCES
        GeneralChecks.cpp
        Relay.cpp
        StandaloneAgent.cpp
    USES access agent alerts control cursor guard hub keychain mcp operators patrol review telegram web)
configure_file(Version.h.in Version.h)
target_include_directories(wiring PUBLIC "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")

add_executable(cursor-remote-cli
    cli/Agent.cpp
    cli/AgentTerminal.cpp
    cli/Commands.cpp
    cli/Discover.cpp
    cli/DiscoverProbe.cpp
    cli/Hooks.cpp
    cli/Integrate.cpp
    cli/Output.cpp
    cli/PromptHints.cpp
    cli/main.cpp)
use_build_options(cursor-remote-cli)
target_link_libraries(cursor-remote-cli PRIVATE cdp qr wiring)

add_executable(cursor-remote WIN32 desktop/InstallerTask.cpp desktop/Run.cpp desktop/main.cpp)
use_build_options(cursor-remote)
target_link_libraries(cursor-remote PRIVATE awake desktop desktopplugin power screen wiring)
