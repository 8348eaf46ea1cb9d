set(sources
    bitrate block codebook envelope floor0 floor1 info lpc lsp mapping0 mdct psy registry res0 sharedbook smallft
    synthesis vorbisfile window)
list(TRANSFORM sources REPLACE ".+" "lib/\\0.c")
molt_library_from_source(libvorbis AS deps::vorbis SOURCES ${sources} INCLUDE include LINKS deps::ogg)
