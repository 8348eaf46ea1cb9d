# Only its decoder, in plain C.
file(GLOB sources ${libwebp_SOURCE}/src/dec/*.c ${libwebp_SOURCE}/src/demux/*.c)
foreach(name alpha_processing cpu dec dec_clip_tables filters lossless rescaler upsampling yuv)
    list(APPEND sources src/dsp/${name}.c)
endforeach()
foreach(name bit_reader color_cache filters huffman quant_levels_dec random rescaler thread)
    list(APPEND sources src/utils/${name}_utils.c)
endforeach()
molt_library_from_source(libwebp AS PkgConfig::libwebp
    SOURCES ${sources} src/utils/palette.c src/utils/utils.c
    INCLUDE . src
    DEFINE WEBP_REDUCE_CSP WEBP_REDUCE_SIZE) # it gives only RGBA, and neither crops nor scales
