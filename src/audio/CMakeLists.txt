file(GLOB sources CONFIGURE_DEPENDS *.cpp)
molt_layer(audio SOURCES ${sources} USES core media NATIVE_LINKS SDL3::SDL3)
