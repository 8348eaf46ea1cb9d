molt_library_from_source(giflib AS deps::gif SOURCES dgif_lib.c gif_err.c gifalloc.c openbsd-reallocarray.c INCLUDE .)
