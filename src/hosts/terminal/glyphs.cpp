#include "hosts/terminal/glyphs.h"

#include "draw/cells/half_blocks.h"

#include <algorithm>

namespace molt::terminal {
namespace {

constexpr char32_t upper_half = U'▀', lower_half = U'▄';
/// The brightness from which a colour counts as light.
constexpr int light = 112;

int brightness(Color color) {
    return (color.r * 77 + color.g * 150 + color.b * 29) >> 8;
}

/// From xterm's cube of 6x6x6 and its 24 greys. The first 16 follow the user's theme, and so are unknown.
Ink nearest_of_256(Color color) {
    const auto step = [](int value) { return value < 48 ? 0 : std::max((value - 35) / 40, 1); };
    const auto level = [](int index) { return index == 0 ? 0 : 55 + 40 * index; };
    const auto distance = [&](int r, int g, int b) {
        const int dr = r - color.r, dg = g - color.g, db = b - color.b;
        return dr * dr + dg * dg + db * db;
    };
    const int r = step(color.r), g = step(color.g), b = step(color.b);
    const int grey = std::clamp(((color.r + color.g + color.b) / 3 - 3) / 10, 0, 23), shade = 8 + 10 * grey;
    return distance(shade, shade, shade) < distance(level(r), level(g), level(b)) ? 232 + grey
                                                                                  : 16 + 36 * r + 6 * g + b;
}

/// By hue, since by distance most of a picture would be grey or black.
Ink nearest_of_16(Color color, bool has_bright) {
    const int most = std::max({color.r, color.g, color.b}), least = std::min({color.r, color.g, color.b});
    if (most < 56) return 0;
    if ((most - least) * 4 < most) {
        if (!has_bright) return most < 96 ? 0 : 7;
        return most < 150 ? 8 : most < 224 ? 7 : 15;
    }
    const int middle = (most + least) / 2;
    return (color.r > middle ? 1 : 0) + (color.g > middle ? 2 : 0) + (color.b > middle ? 4 : 0) +
           (has_bright && most >= 224 ? 8 : 0);
}

Ink ink_for(Color color, Depth depth) {
    if (color == transparent) return default_ink;
    if (depth == Depth::True) return color.r << 16 | color.g << 8 | color.b;
    return depth == Depth::Indexed ? nearest_of_256(color) : nearest_of_16(color, depth == Depth::Sixteen);
}

char32_t ascii_for(char32_t c) {
    if (c < 0x7f) return c;
    if (std::u32string_view(U"─━═–—").find(c) != std::u32string_view::npos) return '-';
    if (std::u32string_view(U"│┃║").find(c) != std::u32string_view::npos) return '|';
    if (c >= 0x2500 && c < 0x2580) return '+';
    if (c >= 0x2580 && c < 0x25a2) return '#';
    constexpr std::u32string_view from = U"←→↑↓◀▶▲▼●○•·×…‘’“”", to = U"<>^v<>^vOo*.x.''\"\"";
    const std::size_t at = from.find(c);
    return at == std::u32string_view::npos ? U'?' : to[at];
}

/// With no colours, what is light is shown in reverse, and a picture's darker parts as dots.
void shade(Glyph& glyph, const CellStyle& style, bool picture) {
    const int bottom = brightness(style.background), top = picture ? brightness(style.color) : bottom;
    if ((top >= light) != (bottom >= light)) {
        glyph.characters = {top >= light ? upper_half : lower_half};
        return;
    }
    glyph.pen.reverse = bottom >= light;
    if (!picture && !glyph.blank()) return;
    const int mean = (top + bottom) / 2;
    glyph.characters = {mean >= light || mean < 48 ? U' ' : mean < 80 ? U'.' : U':'};
}

} // namespace

Glyph glyph_for(const Cell& cell, Depth depth, bool utf8) {
    Glyph glyph{cell.characters, {.bold = cell.style.bold}, cell.width};
    CellStyle style = cell.style;
    bool picture =
        cell.characters[0] == upper_half && style.color != transparent && style.background != transparent;
    if (!utf8) {
        if (picture) style.background = mixed(style.color, style.background);
        glyph.characters = {picture || cell.width == 0 ? U' ' : ascii_for(cell.characters[0])};
        glyph.width = 1;
        picture = false;
    }
    Pen& pen = glyph.pen;
    if (depth == Depth::None) {
        if (glyph.width > 0) shade(glyph, style, picture);
    } else {
        pen.color = ink_for(style.color, depth);
        pen.background = ink_for(style.background, depth);
        const bool merged = pen.color == pen.background && style.color != style.background;
        if (merged && picture)
            glyph.characters = {U' '};
        else if (merged)
            pen.color = ink_for(
                pen.background == 0 || (pen.background != 7 && brightness(style.background) < light) ? white
                                                                                                     : black,
                depth);
        else if (depth < Depth::Indexed && pen.color == 0 && style.color != black &&
                 pen.background == default_ink)
            pen.color = default_ink; // a dim colour would vanish on a dark terminal
    }
    if (glyph.blank()) pen = {.background = pen.background, .reverse = pen.reverse};
    return glyph;
}

} // namespace molt::terminal
