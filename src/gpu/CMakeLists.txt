molt_layer(gpu
    SOURCES adapter.cpp commands.cpp device.cpp owned.cpp pipeline.cpp surface.cpp texture.cpp
    USES core media
    LINKS deps::wgpu SDL3::SDL3)

# The driver of last resort, for machines with no GPU: a manifest beside the modules names it.
find_library(MOLT_LAVAPIPE vulkan_lvp)
if(MOLT_LAVAPIPE)
    set(MOLT_DRIVER_PATH ${MOLT_LAVAPIPE})
    configure_file(lavapipe.json.in ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/lavapipe.json @ONLY)
endif()

add_subdirectory(shaders)
