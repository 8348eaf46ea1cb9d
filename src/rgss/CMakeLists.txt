file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
molt_layer(rgss SOURCES ${sources} USES runtime LINKS PkgConfig::glib)
