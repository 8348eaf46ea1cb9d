if(EMSCRIPTEN)
    molt_layer(hosts SOURCES browser/host.cpp USES runtime)
    return()
endif()

molt_layer(hosts
    SOURCES devices.cpp dialog.cpp gamepads.cpp headless.cpp hosts.cpp window.cpp window_closing.cpp
        terminal/controls.cpp terminal/glyphs.cpp terminal/held_output.cpp terminal/host.cpp terminal/key_codes.cpp
        terminal/link.cpp terminal/painter.cpp terminal/parser.cpp terminal/signals.cpp terminal/terminfo.cpp
        terminal/tty.cpp
    USES runtime
    LINKS SDL3::SDL3 PkgConfig::ncurses)
