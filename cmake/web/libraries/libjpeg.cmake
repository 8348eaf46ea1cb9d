# Only the decoder of libjpeg-turbo.
set(settings ${PROJECT_BINARY_DIR}/libraries/libjpeg)
block()
    set(JPEG_LIB_VERSION 62)
    set(VERSION 2.1.5)
    set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
    set(BITS_IN_JSAMPLE 8)
    set(D_ARITH_CODING_SUPPORTED ON)
    set(MEM_SRCDST_SUPPORTED ON)
    set(INLINE inline)
    set(SIZE_T 4)
    foreach(header jconfig.h jconfigint.h jversion.h)
        configure_file(${libjpeg_SOURCE}/${header}.in ${settings}/${header})
    endforeach()
endblock()

molt_library_from_source(libjpeg AS PkgConfig::libjpeg
    SOURCES jaricom.c jcomapi.c jdapimin.c jdapistd.c jdarith.c jdatasrc.c jdcoefct.c jdcolor.c jddctmgr.c jdhuff.c
            jdinput.c jdmainct.c jdmarker.c jdmaster.c jdmerge.c jdphuff.c jdpostct.c jdsample.c jerror.c jidctflt.c
            jidctfst.c jidctint.c jidctred.c jmemmgr.c jmemnobs.c jquant1.c jquant2.c jsimd_none.c jutils.c
    INCLUDE . ${settings})
