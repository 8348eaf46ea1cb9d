molt_layer(runtime
    SOURCES engine.cpp loop.cpp overlay.cpp screen.cpp script_error.cpp settings.cpp step_timer.cpp
            top_level.cpp viewport.cpp
    USES core files media input gpu draw world)
