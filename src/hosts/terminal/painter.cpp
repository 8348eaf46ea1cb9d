#include "hosts/terminal/painter.h"

#include "core/error.h"
#include "core/utf8.h"
#include "draw/cells/writing.h"

#include <utility>

namespace molt::terminal {
namespace {

constexpr std::size_t longest_title = 200;

/// Whether every terminal gives it the width that we do. Their tables differ on emoji, marks and what is new,
/// and over SSH this machine's `wcwidth` says nothing of the terminal's.
bool has_sure_width(const Glyph& glyph) {
    const char32_t c = glyph.characters[0];
    const auto within = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
    return glyph.characters[1] == 0 && c != 0xad &&
           (c < 0x250 || within(0x391, 0x45f) || within(0x2500, 0x259f) || within(0x3041, 0x30ff) ||
            within(0x4e00, 0x9fa5) || within(0xac00, 0xd7a3));
}

} // namespace

std::string Painter::paint(const CellGrid& cells) {
    if (cells.size() != size_) {
        size_ = cells.size();
        shown_.assign(static_cast<std::size_t>(size_.width) * static_cast<std::size_t>(size_.height), {});
        pen_ = {};
        cursor_.reset();
        bytes_ = is_.plain + is_.clear;
    }
    auto shown = shown_.begin();
    for (int row = 0; row < size_.height; ++row) {
        bool spoilt = false; // by the character before, which may have spread
        for (int column = 0; column < size_.width; ++column, ++shown) {
            const Glyph glyph = glyph_for(cells.at(column, row), is_.depth, is_.utf8);
            const bool changed = std::exchange(*shown, glyph) != glyph;
            if (glyph.width == 0 || !(changed || spoilt)) continue;
            // Where wrapping can't be turned off, the last cell would scroll the screen.
            if (!is_.ansi && row + 1 == size_.height && column + glyph.width == size_.width) continue;
            spoilt = !put(glyph, column, row) && changed;
        }
    }
    return std::exchange(bytes_, {});
}

bool Painter::put(const Glyph& glyph, int column, int row) {
    const bool sure = has_sure_width(glyph);
    move_to(column, row);
    take_pen(glyph);
    if (!sure && glyph.width == 2) {
        bytes_ += "  ";
        cursor_.reset();
        move_to(column, row);
    }
    for (const char32_t c : glyph.characters)
        if (c != 0) append_character(bytes_, c);
    cursor_ = sure ? std::optional(std::pair(column + glyph.width, row)) : std::nullopt;
    return sure;
}

void Painter::move_to(int column, int row) {
    if (cursor_ != std::pair(column, row)) bytes_ += terminfo_.move_to(column, row);
}

void Painter::take_pen(const Glyph& glyph) {
    Pen pen = glyph.pen;
    if (glyph.blank()) pen.color = pen_.color; // it doesn't show
    if ((pen_.bold && !pen.bold) || (pen_.reverse && !pen.reverse) ||
        (pen.color == default_ink && pen_.color != default_ink) ||
        (pen.background == default_ink && pen_.background != default_ink)) {
        bytes_ += is_.plain;
        pen_ = {};
        pen = glyph.pen;
    }
    if (pen.bold && !pen_.bold) bytes_ += is_.bold;
    if (pen.reverse && !pen_.reverse) bytes_ += is_.reverse;
    if (pen.color != pen_.color) take_ink(pen.color, false);
    if (pen.background != pen_.background) take_ink(pen.background, true);
    pen_ = pen;
}

void Painter::take_ink(Ink ink, bool background) {
    if (is_.depth == Depth::True)
        bytes_ += fmt("\33[{};2;{};{};{}m", background ? 48 : 38, ink >> 16, ink >> 8 & 255, ink & 255);
    else
        bytes_ += (background ? is_.background : is_.color).at(static_cast<std::size_t>(ink));
}

std::string title_sequence(std::string_view title, bool utf8) {
    std::string text;
    for (std::size_t at = 0; at < title.size() && text.size() < longest_title;) {
        const Cell cell = next_cell(title, at);
        const Glyph glyph = glyph_for(cell, Depth::None, utf8);
        for (const char32_t c : glyph.characters)
            if (cell.width > 0 && c >= ' ') append_character(text, c);
    }
    return "\33]2;" + text + "\a";
}

} // namespace molt::terminal
