#pragma once

#include "draw/text/shaper.h"

#include <string>

namespace molt {

/// Sets text in lines: splits it into paragraphs, has them shaped and broken, and aligns the result.
/// It keeps its buffers, so that text like the last allocates nothing.
class Compositor {
public:
    explicit Compositor(Fallback& fallback) : fallback_(fallback), shaper_(fallback) {}

    /// The result is valid until the next call.
    [[nodiscard]] const TextLayout& compose(std::string_view text, FaceList faces, const TextStyle& style);

private:
    bool read_paragraph(std::string_view text, std::size_t& offset);
    void place_line(std::span<Cluster> line, std::span<const ShapedGlyph> glyphs, double left,
                    double baseline, double size);

    Fallback& fallback_;
    Shaper shaper_;
    std::u32string paragraph_;
    TextLayout layout_;
};

} // namespace molt
