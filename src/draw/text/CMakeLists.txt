molt_layer(text
    SOURCES bidi.cpp characters.cpp compositor.cpp face.cpp fallback.cpp font_files.cpp layout_cache.cpp
            line_break.cpp raster.cpp shaper.cpp system_fonts.cpp typesetter.cpp
    USES core
    LINKS PkgConfig::freetype PkgConfig::harfbuzz SDL3::SDL3)

# Medium, because lighter weights look dim at small sizes on a dark background.
find_file(MOLT_SANS_TTF IBMPlexSans-Medium.ttf PATH_SUFFIXES fonts REQUIRED)
find_file(MOLT_MONO_TTF SourceCodePro-Regular.ttf PATH_SUFFIXES fonts REQUIRED)
molt_embed(molt_text sans_font ${MOLT_SANS_TTF})
molt_embed(molt_text mono_font ${MOLT_MONO_TTF})
