add_module(review
    SOURCES
        changes/ChangeOperations.cpp
        changes/Review.cpp
        changes/TurnWatch.cpp
        verify/CheckRun.cpp
        verify/FingerprintWatch.cpp
        verify/Verdicts.cpp
        verify/Verifier.cpp
        verify/VerifyOperations.cpp
    USES git hub ops)
