molt_layer(hosts SOURCES devices.cpp gamepads.cpp headless.cpp window.cpp USES runtime LINKS SDL3::SDL3)
