molt_layer(hosts SOURCES gamepads.cpp headless.cpp window.cpp USES runtime LINKS SDL3::SDL3)
