add_subdirectory(text)
molt_layer(draw
    SOURCES boxes.cpp canvas.cpp draw_list.cpp fonts.cpp glyph_atlas.cpp images.cpp polygons.cpp renderer.cpp
            sheet.cpp vector_sheets.cpp
    USES core files media gpu text)
molt_embed(molt_draw quads_wgsl quads.wgsl)
