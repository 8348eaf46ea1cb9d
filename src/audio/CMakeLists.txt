file(GLOB sources CONFIGURE_DEPENDS *.cpp)
molt_layer(audio SOURCES ${sources} USES core media LINKS SDL3::SDL3)
