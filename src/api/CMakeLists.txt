file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /schema.cpp$)
molt_layer(api SOURCES ${sources} NATIVE_SOURCES schema.cpp USES runtime)
if(NOT MSVC)
    # It runs only for `molt api`, and every edit to the API rebuilds it. Assertions would name the build machine's paths.
    set_source_files_properties(schema.cpp PROPERTIES COMPILE_OPTIONS "-O0;-D_GLIBCXX_NO_ASSERTIONS")
endif()
molt_clear_inline(gpu_commands.cpp)
