#include "glyphs.h"

#include <ft2build.h>
#include <stdexcept>
#include FT_FREETYPE_H

namespace bare {

std::array<Glyph, 128> paint_glyphs(std::span<std::uint32_t> atlas) {
    FT_Library library = nullptr;
    FT_Face face = nullptr;
    if (FT_Init_FreeType(&library) || FT_New_Face(library, FONT_FILE, 0, &face) ||
        FT_Set_Pixel_Sizes(face, 0, 12))
        throw std::runtime_error("can't open " FONT_FILE);

    std::array<Glyph, 128> glyphs{};
    for (unsigned code = ' '; code <= '~'; ++code) {
        FT_Load_Char(face, code, FT_LOAD_RENDER);
        const FT_GlyphSlotRec& slot = *face->glyph;
        const FT_Bitmap& bitmap = slot.bitmap;
        const unsigned left = code % 16 * 16, top = code / 16 * 16;
        for (unsigned y = 0; y < bitmap.rows; ++y)
            for (unsigned x = 0; x < bitmap.width; ++x)
                atlas[(top + y) * atlas_side + left + x] = bitmap.buffer[y * bitmap.pitch + x] * 0x01010101u;
        glyphs[code] = {cell_at(left, top, bitmap.width, bitmap.rows),
                        {to_float(slot.bitmap_left) + to_float(bitmap.width) / 2,
                         to_float(bitmap.rows) / 2 - to_float(slot.bitmap_top)},
                        to_float(slot.advance.x) / 64};
    }
    FT_Done_FreeType(library);
    return glyphs;
}

} // namespace bare
