# Every page downloads the engine, so code that seldom runs is compiled for size alone. The rest has -Os, which is
# nearly as fast as -O2.

set(cold
    api/ draw/effects/ draw/text/ files/ gpu/shaders/ lua/ media/ runtime/inspector/ runtime/journal/ world/physics/)
set(hot_among_them
    "api/(algebra|colliders|components|gfx|gpu_commands|renderables|term|transforms|world)\\."
    "draw/text/(compositor|layout_cache)\\."
    "lua/bind/(collision|gfx|gpu|input|math|term|world)\\."
    "lua/(allocator|bindings|boxes|collector|components|convert[a-z_]*|pacer|tasks|vm)\\."
    lua/library/sort lua/reload/heap media/browser/ media/sound/ media/model/sample world/physics/jolt/)
list(JOIN cold | cold)
list(JOIN hot_among_them | hot_among_them)

file(GLOB_RECURSE sources RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/*.cpp)
list(FILTER sources INCLUDE REGEX "^(${cold})")
list(FILTER sources EXCLUDE REGEX "^(${hot_among_them})")
foreach(source ${sources})
    string(REGEX MATCH "^[a-z]+" layer ${source})
    set_property(SOURCE src/${source} DIRECTORY src/${layer} APPEND PROPERTY COMPILE_OPTIONS -Oz)
endforeach()
