file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
molt_layer(runtime SOURCES ${sources} USES core files media input gpu audio draw world)
