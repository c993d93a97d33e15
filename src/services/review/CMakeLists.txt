add_module(review SOURCES Review.cpp TurnWatch.cpp Verifier.cpp USES hub workspace)
