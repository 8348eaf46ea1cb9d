#pragma once

#include "core/color.h"
#include "core/geometry.h"

#include <string>
#include <vector>

namespace molt {

/// In columns and rows.
using CellRect = PixelRect;

struct CellStyle {
    /// Each is opaque, or `transparent` for the terminal's own.
    Color color = transparent, background = transparent;
    bool bold = false;

    friend bool operator==(const CellStyle&, const CellStyle&) = default;
};

struct Cell {
    /// A printable character and the marks that combine with it, then zeros.
    std::array<char32_t, 4> characters{U' '};
    CellStyle style;
    /// In columns. A wide character's second cell has 0, and the same style.
    std::uint8_t width = 1;

    friend bool operator==(const Cell&, const Cell&) = default;

    [[nodiscard]] bool blank() const { return width == 1 && characters[0] == U' ' && characters[1] == 0; }
    /// As UTF-8; empty for a wide character's second cell.
    [[nodiscard]] std::string text() const;
};

/// Rows of cells. It never holds a control character or half of a wide one.
class CellGrid {
public:
    CellGrid() = default;
    explicit CellGrid(Size size) { resize(size); }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] CellRect area() const { return {0, 0, size_.width, size_.height}; }
    /// Keeps what still fits, from the top left.
    void resize(Size size);

    /// The cell must be inside.
    [[nodiscard]] const Cell& at(int column, int row) const { return cells_[index(column, row)]; }
    /// What the last `fill` gave the cell as a background.
    [[nodiscard]] Color paper(int column, int row) const { return paper_[index(column, row)]; }

    /// All of the cell must be inside. What it leaves of a wide character becomes blank.
    void put(int column, int row, const Cell& cell);
    /// With a cell that is one column wide. `area` is clipped.
    void fill(CellRect area, const Cell& cell);

    friend bool operator==(const CellGrid&, const CellGrid&) = default;

private:
    [[nodiscard]] std::size_t index(int column, int row) const {
        return static_cast<std::size_t>(row) * static_cast<std::size_t>(size_.width) +
               static_cast<std::size_t>(column);
    }
    void split(int column, int row);

    Size size_;
    std::vector<Cell> cells_;
    std::vector<Color> paper_;
};

} // namespace molt
