target_sources(molt_gpu PRIVATE
    compiler.cpp link.cpp shader_files.cpp shader_text.cpp validate.cpp
    wgsl/constants.cpp wgsl/functions.cpp wgsl/limits.cpp wgsl/reader.cpp wgsl/syntax.cpp wgsl/tokens.cpp
    wgsl/types.cpp wgsl/uses.cpp)
target_link_libraries(molt_gpu PUBLIC molt_files)
