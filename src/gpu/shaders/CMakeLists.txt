target_sources(molt_gpu PRIVATE
    clean_text.cpp compiler.cpp gl_layout.cpp limits.cpp link.cpp shader_files.cpp shader_text.cpp tokens.cpp
    slang/names.cpp slang/precompiled.cpp slang/slang.cpp slang/sources.cpp
    wgsl/checks.cpp wgsl/constants.cpp wgsl/functions.cpp wgsl/portable.cpp wgsl/reader.cpp wgsl/spelling.cpp
    wgsl/syntax.cpp wgsl/types.cpp wgsl/uses.cpp)
target_link_libraries(molt_gpu PUBLIC molt_files)

if(EMSCRIPTEN)
    target_sources(molt_gpu PRIVATE validate_browser.cpp glsl/glsl_browser.cpp slang/slangc_browser.cpp)
    return()
endif()

target_sources(molt_gpu PRIVATE
    validate.cpp slang/slangc.cpp
    glsl/bindings.cpp glsl/dialect.cpp glsl/glsl.cpp glsl/glslang.cpp glsl/repair.cpp glsl/spirv.cpp
    glsl/types.cpp glsl/varyings.cpp)

# Only a game with GLSL loads glslang and SPIRV-Tools. The engine itself takes just SPIR-V's numbers from them.
find_package(glslang REQUIRED CONFIG GLOBAL)
add_library(molt_glsl MODULE glsl/module.cpp)
target_link_libraries(molt_glsl PRIVATE glslang::glslang glslang::glslang-default-resource-limits SPIRV-Tools-opt)
set_target_properties(molt_glsl PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
molt_set_options(molt_glsl)
if(NOT MSVC)
    # glslang's classes have no type information for UBSan to check.
    target_compile_options(molt_glsl PRIVATE -fno-sanitize=vptr)
endif()

add_dependencies(molt_gpu molt_glsl)
target_include_directories(molt_gpu SYSTEM PRIVATE $<TARGET_PROPERTY:glslang::glslang,INTERFACE_INCLUDE_DIRECTORIES>)
set_property(SOURCE glsl/glslang.cpp TARGET_DIRECTORY molt_gpu
    PROPERTY COMPILE_DEFINITIONS MOLT_GLSL_MODULE="$<TARGET_FILE_NAME:molt_glsl>")

# scripts/lib/setup.sh puts slangc here. The link is made either way, so that it may arrive after configuring.
cmake_path(GET wgpu_native_LIBRARY PARENT_PATH libraries)
file(MAKE_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
file(CREATE_LINK ${libraries}/../opt/slang/slangtorch/bin ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/slang
    RESULT ignored SYMBOLIC)
