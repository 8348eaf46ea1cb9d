molt_library_from_source(zlib AS PkgConfig::zlib
    SOURCES adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c
    INCLUDE .
    DEFINE DYNAMIC_CRC_TABLE Z_HAVE_UNISTD_H) # a table of checksums doesn't compress
add_library(ZLIB::ZLIB ALIAS web_zlib)
