# The benchmarks' limits. It uses nothing of the engine's.
add_executable(bare EXCLUDE_FROM_ALL glyphs.cpp main.cpp screen.cpp workloads.cpp)
target_link_libraries(bare PRIVATE deps::wgpu PkgConfig::freetype)
target_compile_definitions(bare PRIVATE FONT_FILE="${MOLT_SANS_TTF}")
molt_set_options(bare)
target_compile_options(bare PRIVATE -O3)
