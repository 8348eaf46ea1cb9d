#pragma once

#include "draw/cells/grid.h"
#include "hosts/terminal/terminfo.h"

namespace molt::terminal {

/// An index into the terminal's palette, or 0xRRGGBB in true colour.
using Ink = std::int32_t;
inline constexpr Ink default_ink = -1;

struct Pen {
    Ink color = default_ink, background = default_ink;
    bool bold = false, reverse = false;

    friend bool operator==(const Pen&, const Pen&) = default;
};

/// A cell as one terminal can show it.
struct Glyph {
    std::array<char32_t, 4> characters{U' '};
    Pen pen;
    std::uint8_t width = 1;

    friend bool operator==(const Glyph&, const Glyph&) = default;

    [[nodiscard]] bool blank() const { return characters[0] == U' ' && characters[1] == 0; }
};

/// The nearest that the terminal has. Text never gets its background's colour unless the game gave it that.
[[nodiscard]] Glyph glyph_for(const Cell& cell, Depth depth, bool utf8);

} // namespace molt::terminal
