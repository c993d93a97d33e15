add_module(telegram_text SOURCES Answer.cpp Render.cpp Split.cpp Text.cpp USES ports)
