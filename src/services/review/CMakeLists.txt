add_module(review SOURCES changes/Review.cpp changes/TurnWatch.cpp verify/Verifier.cpp USES hub workspace)
