#pragma once

#include "hosts/terminal/glyphs.h"

#include <optional>

namespace molt::terminal {

/// Knows what is on the screen, and finds the bytes that turn it into the next frame.
///
/// It paints with ncurses' capabilities and not its windows, whose colour pairs can't hold a picture in
/// true colour, and whose refresh waits for the terminal.
class Painter {
public:
    explicit Painter(const Terminfo& terminfo) : terminfo_(terminfo), is_(terminfo.description()) {}

    /// Empty if nothing that the terminal can show has changed.
    [[nodiscard]] std::string paint(const CellGrid& cells);
    /// Makes the next frame start from a cleared screen.
    void forget() { size_ = {}; }

private:
    void move_to(int column, int row);
    void take_pen(const Glyph& glyph);
    void take_ink(Ink ink, bool background);
    /// False if the terminal may have made it another width than ours.
    bool put(const Glyph& glyph, int column, int row);

    const Terminfo& terminfo_;
    const Description& is_;
    Size size_;
    std::vector<Glyph> shown_;
    Pen pen_;
    std::optional<std::pair<int, int>> cursor_;
    std::string bytes_;
};

/// The bytes that set the window's title.
[[nodiscard]] std::string title_sequence(std::string_view title, bool utf8);

} // namespace molt::terminal
