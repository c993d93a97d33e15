add_module(edit SOURCES Document.cpp LineDiff.cpp UnifiedPatch.cpp USES confinement)
target_link_libraries(edit PRIVATE libgit2::libgit2package)
