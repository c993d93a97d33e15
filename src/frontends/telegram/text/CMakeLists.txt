add_module(telegram_text SOURCES Answer.cpp Direction.cpp Render.cpp Split.cpp Table.cpp Text.cpp USES confinement ports)
