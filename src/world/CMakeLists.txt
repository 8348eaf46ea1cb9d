file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/world/physics/jolt/") # a module of its own
molt_layer(world SOURCES ${sources} USES core files media draw)
add_subdirectory(physics)
