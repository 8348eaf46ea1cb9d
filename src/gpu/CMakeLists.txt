set(sources bind_groups.cpp buffer.cpp commands.cpp descriptors.cpp device.cpp download.cpp formats.cpp hang_guard.cpp
            owned.cpp parameters.cpp pipeline.cpp program.cpp render_state.cpp surface.cpp texture.cpp)

if(EMSCRIPTEN)
    molt_layer(gpu SOURCES ${sources} browser/canvas.cpp browser/driver.cpp USES core media)
    add_subdirectory(shaders)
    return()
endif()

molt_layer(gpu
    SOURCES ${sources} adapter.cpp driver.cpp swap_chain.cpp
    USES core media
    LINKS deps::wgpu SDL3::SDL3 Threads::Threads)

# The driver of last resort, for machines with no GPU: a manifest beside the modules names it.
find_library(MOLT_LAVAPIPE vulkan_lvp)
if(MOLT_LAVAPIPE)
    set(MOLT_DRIVER_PATH ${MOLT_LAVAPIPE})
    configure_file(lavapipe.json.in ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/lavapipe.json @ONLY)
endif()

add_subdirectory(shaders)
add_subdirectory(direct)
