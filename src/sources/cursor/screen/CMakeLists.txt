add_module(cursor_screen
    SOURCES
        Hands.cpp
        Legible.cpp
        NudgeFlow.cpp
        ScreenFallback.cpp
        Sight.cpp
        Tesseract.cpp
    USES cursor_launch model workspace)
