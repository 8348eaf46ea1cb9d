target_sources(molt_draw PRIVATE
    bindings.cpp buffers.cpp checks.cpp copiers.cpp numbers.cpp packing.cpp pass_list.cpp passes.cpp player.cpp
    readbacks.cpp scratch.cpp services.cpp shaders.cpp store.cpp textures.cpp unwatched.cpp vertex_feed.cpp)
