molt_layer(api SOURCES gfx.cpp schema.cpp USES runtime)
