# Parsing the standard library is a third of what a layer's file takes to compile, so that is done once.
# clang-tidy goes without, and so still finds a missing #include. Include this after the layers.

include(${CMAKE_CURRENT_LIST_DIR}/StandardHeaders.cmake)

get_property(layers GLOBAL PROPERTY MOLT_LAYERS)

file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
molt_layer(precompiled SOURCES ${PROJECT_BINARY_DIR}/precompiled.cpp)
list(TRANSFORM MOLT_STANDARD_HEADERS REPLACE ".+" "<\\0>" OUTPUT_VARIABLE headers)
target_precompile_headers(molt_precompiled PRIVATE ${headers})
# The compiler's output differs from run to run. ccache hashes this file in its place, so that clones share objects.
file(CONFIGURE OUTPUT CMakeFiles/molt_precompiled.dir/cmake_pch.hxx${CMAKE_PCH_EXTENSION}.sum CONTENT "${headers}")
# Clang's names files of the checkout that made it, and can't be used once they have gone. So that one isn't shared.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    set_target_properties(molt_precompiled PROPERTIES CXX_COMPILER_LAUNCHER "")
endif()

# A precompiled header suits only the flags that it was made with.
get_target_property(usual molt_precompiled COMPILE_OPTIONS)
foreach(layer ${layers})
    get_target_property(options ${layer} COMPILE_OPTIONS)
    if(NOT options STREQUAL usual)
        continue()
    endif()
    target_precompile_headers(${layer} REUSE_FROM molt_precompiled)
    get_target_property(folder ${layer} SOURCE_DIR)
    get_target_property(sources ${layer} SOURCES)
    foreach(source ${sources})
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
        get_property(own_options SOURCE ${source} TARGET_DIRECTORY ${layer} PROPERTY COMPILE_OPTIONS)
        if(own_options)
            set_property(SOURCE ${source} TARGET_DIRECTORY ${layer} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
        endif()
    endforeach()
endforeach()
