molt_layer(world SOURCES assets.cpp gatherer.cpp nodes.cpp rig.cpp space.cpp USES core files media draw)
