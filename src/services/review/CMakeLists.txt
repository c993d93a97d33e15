add_module(review
    SOURCES
        changes/ChangeOperations.cpp
        changes/Review.cpp
        changes/TurnWatch.cpp
        verify/Verifier.cpp
        verify/VerifyOperations.cpp
    USES hub ops workspace)
