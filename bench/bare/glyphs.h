#pragma once

#include "screen.h"

#include <array>

namespace bare {

struct Glyph {
    Cell cell;
    Point centre; ///< From the pen.
    float advance;
};

/// Paints ASCII into `atlas`, in the engine's font at 12 pixels.
std::array<Glyph, 128> paint_glyphs(std::span<std::uint32_t> atlas);

} // namespace bare
