#pragma once

#include "draw/sheet.h"
#include "draw/text/typesetter.h"

#include <array>
#include <unordered_map>

namespace molt {

/// Rasterised glyphs, packed on shelves of shared sheets. When it is full it starts again.
class GlyphAtlas {
public:
    /// The positions within a pixel that a glyph is rasterised for.
    static constexpr int shifts = 4;

    struct Glyph {
        std::shared_ptr<Sheet> sheet; ///< Null for a blank glyph.
        Affine frame;                 ///< From the unit square to texels around the pen.
        std::array<float, 4> uv{};
        bool colored = false;
    };

    explicit GlyphAtlas(Typesetter& typesetter) : typesetter_(typesetter) {}

    /// The size, in pixels an em, at which text of about that size is rasterised.
    [[nodiscard]] static float nearest_size(float pixels_per_em);

    /// Valid until the next call. `pixels_per_em` comes from `nearest_size`.
    [[nodiscard]] const Glyph& glyph(Face& face, std::uint32_t index, float pixels_per_em, int shift);

    /// For when it is full, or a face has gone. Draw lists keep the pages that they use.
    void clear();

private:
    [[nodiscard]] Glyph pack(const GlyphImage& image);
    [[nodiscard]] PixelRect make_room(Size size);

    Typesetter& typesetter_;
    std::unordered_map<std::uint64_t, Glyph> glyphs_;
    std::shared_ptr<Sheet> page_;
    int pages_ = 0;
    PixelRect shelf_; ///< The filled part of the lowest row of glyphs.
};

} // namespace molt
