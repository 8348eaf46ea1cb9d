#pragma once

#include "draw/text/typesetter.h"

namespace molt {

/// The work behind `Typesetter::rasterize`.
[[nodiscard]] GlyphImage rasterize_glyph(Face& face, std::uint32_t index, float pixels_per_em, float shift);

} // namespace molt
