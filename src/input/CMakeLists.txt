molt_layer(input SOURCES controls.cpp input.cpp USES core)
