add_module(ops SOURCES ChatOperations.cpp Operation.cpp Table.cpp USES hub toolschema)
