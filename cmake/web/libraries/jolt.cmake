file(GLOB_RECURSE sources ${jolt_SOURCE}/Jolt/*.cpp)
list(FILTER sources EXCLUDE REGEX "/Jolt/(Renderer/|ObjectStream/(ObjectStream|TypeDeclarations))")
molt_library_from_source(jolt AS deps::jolt SOURCES ${sources} INCLUDE . OPTIONS -fno-exceptions -fno-rtti)
# Its headers cost more than most of its files do, so they are compiled several at a time.
set_target_properties(web_jolt PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 40)
# Emscripten's headers turn its SSE into WebAssembly's SIMD.
target_compile_options(web_jolt PUBLIC -msimd128)
target_compile_definitions(web_jolt PUBLIC JPH_CROSS_PLATFORM_DETERMINISTIC JPH_NO_DEBUG
    __SSE__ __SSE2__ __SSE3__ __SSSE3__ __SSE4_1__ __SSE4_2__)
