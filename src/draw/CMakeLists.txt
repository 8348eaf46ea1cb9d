molt_layer(draw
    SOURCES boxes.cpp canvas.cpp collage.cpp curves.cpp draw_list.cpp effects.cpp fonts.cpp glyph_atlas.cpp heading.cpp
            image_loader.cpp images.cpp polygons.cpp posed_crowd.cpp renderer.cpp sheet.cpp shelves.cpp specks.cpp
            vector_sheets.cpp
            text/bidi.cpp text/characters.cpp text/compositor.cpp text/face.cpp text/fallback.cpp
            text/layout_cache.cpp text/line_break.cpp text/raster.cpp text/run_cache.cpp text/shaper.cpp
            text/system_fonts.cpp text/typesetter.cpp
    NATIVE_SOURCES text/catalog.cpp text/font_files.cpp
    USES core files media gpu
    LINKS PkgConfig::freetype PkgConfig::harfbuzz
    NATIVE_LINKS SDL3::SDL3)
molt_embed(molt_draw quads_wgsl quads.wgsl)
molt_embed(molt_draw copiers_wgsl passes/copiers.wgsl)
molt_embed(molt_draw effects_wgsl effects/effects.wgsl)
add_subdirectory(cells)
add_subdirectory(effects)
add_subdirectory(passes)
molt_clear_inline(draw_list.cpp passes/passes.cpp passes/vertex_feed.cpp)
add_subdirectory(three)
molt_embed(molt_draw scene_wgsl three/scene.wgsl)

# Medium, because lighter weights look dim at small sizes on a dark background.
find_file(MOLT_SANS_TTF IBMPlexSans-Medium.ttf HINTS ${MOLT_ENVIRONMENT} PATH_SUFFIXES fonts REQUIRED)
find_file(MOLT_MONO_TTF SourceCodePro-Regular.ttf HINTS ${MOLT_ENVIRONMENT} PATH_SUFFIXES fonts REQUIRED)
molt_embed(molt_draw sans_font ${MOLT_SANS_TTF})
molt_embed(molt_draw mono_font ${MOLT_MONO_TTF})
