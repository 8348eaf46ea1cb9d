molt_layer(api SOURCES algebra.cpp effects.cpp gfx.cpp gpu_commands.cpp gpu_resources.cpp molt.cpp schema.cpp USES runtime)
if(NOT MSVC)
    # It runs only for `molt api`, and every edit to the API rebuilds it. Assertions would name the build machine's paths.
    set_source_files_properties(schema.cpp PROPERTIES COMPILE_OPTIONS "-O0;-D_GLIBCXX_NO_ASSERTIONS")
endif()
molt_clear_inline(gpu_commands.cpp)
target_sources(molt_api PRIVATE gfx3d_assets.cpp gfx3d_nodes.cpp gfx3d_views.cpp)
