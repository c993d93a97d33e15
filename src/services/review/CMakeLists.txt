add_module(review SOURCES Review.cpp TurnWatch.cpp USES hub workspace)
