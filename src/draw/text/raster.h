#pragma once

#include "draw/text/typesetter.h"

namespace molt {

/// Clear texels to keep round a glyph's image, which give its edge something to blend with when it is
/// rotated.
inline constexpr int glyph_border = 1;

/// The work behind `Typesetter::rasterize`.
[[nodiscard]] GlyphImage rasterize_glyph(Face& face, std::uint32_t index, float pixels_per_em, float shift);

} // namespace molt
