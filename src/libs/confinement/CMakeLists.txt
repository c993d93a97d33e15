add_module(confinement SOURCES Confinement.cpp IgnoreRules.cpp SecretFiles.cpp USES base)
target_link_libraries(confinement PRIVATE libgit2::libgit2package)
