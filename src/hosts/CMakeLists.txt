molt_layer(hosts SOURCES devices.cpp dialog.cpp gamepads.cpp headless.cpp window.cpp USES runtime LINKS SDL3::SDL3)
