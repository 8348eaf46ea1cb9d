#pragma once

#include "draw/text/bidi.h"

#include <cstdint>

namespace molt {

class Face;

/// Characters and the glyphs that they became, which can't be told apart any further: most often one
/// of each.
struct Cluster {
    char32_t character = 0; ///< The first.
    std::uint32_t first_glyph = 0, glyph_count = 0;
    BidiLevel level = 0;
    bool attached = false; ///< It continues a grapheme, so no line starts with it.
    double advance = 0;    ///< In ems. A tab's is the distance between tab stops.
};

struct ShapedGlyph {
    Face* face = nullptr;
    std::uint32_t index = 0;
    double x = 0, y = 0; ///< In ems from the pen at its cluster's left, with y down.
};

struct ShapedParagraph {
    std::vector<Cluster> clusters; ///< In reading order.
    std::vector<ShapedGlyph> glyphs;
};

} // namespace molt
