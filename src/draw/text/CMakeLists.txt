molt_layer(text
    SOURCES bidi.cpp characters.cpp compositor.cpp face.cpp fallback.cpp font_files.cpp layout_cache.cpp
            line_break.cpp raster.cpp shaper.cpp system_fonts.cpp typesetter.cpp
    USES core
    LINKS PkgConfig::freetype PkgConfig::harfbuzz SDL3::SDL3)

find_file(MOLT_SANS_FONT IBMPlexSans-Text.ttf PATH_SUFFIXES fonts REQUIRED)
find_file(MOLT_MONO_FONT SourceCodePro-Regular.ttf PATH_SUFFIXES fonts REQUIRED)
molt_embed(molt_text sans_font ${MOLT_SANS_FONT})
molt_embed(molt_text mono_font ${MOLT_MONO_FONT})
