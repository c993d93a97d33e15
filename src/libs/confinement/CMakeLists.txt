add_module(confinement SOURCES Confinement.cpp USES base)
