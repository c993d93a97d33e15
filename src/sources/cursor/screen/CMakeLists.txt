add_module(cursor_screen
    SOURCES
        NudgeFlow.cpp
        OcrLayout.cpp
        OcrPreprocessing.cpp
        ScreenFallback.cpp
        ScreenInput.cpp
        Tesseract.cpp
    USES cursor_launch ports workspace)
