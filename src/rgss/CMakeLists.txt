file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
molt_layer(rgss SOURCES ${sources} USES runtime gpu_direct LINKS PkgConfig::glib)
molt_embed(molt_rgss pieces_wgsl scene/pieces.wgsl)
molt_embed(molt_rgss mesh_wgsl effects/mesh.wgsl)

# Their loops over pixels are to be vectorised in every build.
if(NOT MSVC)
    set_property(SOURCE bitmap/blend.cpp bitmap/filters.cpp bitmap/paint.cpp text/mask.cpp
        APPEND PROPERTY COMPILE_OPTIONS -O3)
endif()
