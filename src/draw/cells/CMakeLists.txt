file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(molt_draw PRIVATE ${sources})
