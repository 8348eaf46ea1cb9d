set(settings ${PROJECT_BINARY_DIR}/libraries/libpng)
configure_file(${libpng_SOURCE}/scripts/pnglibconf.h.prebuilt ${settings}/pnglibconf.h COPYONLY)
molt_library_from_source(libpng AS PkgConfig::libpng
    SOURCES png.c pngerror.c pngget.c pngmem.c pngread.c pngrio.c pngrtran.c pngrutil.c pngset.c pngtrans.c pngwio.c
            pngwrite.c pngwtran.c pngwutil.c
    INCLUDE . ${settings}
    LINKS PkgConfig::zlib)
