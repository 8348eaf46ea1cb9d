#pragma once

// Text and boxes on a grid of cells.

#include "draw/cells/grid.h"

namespace molt {

/// How many columns a terminal gives a printable character: 0, 1 or 2.
[[nodiscard]] int columns_of(char32_t c);

/// Reads the next cell's worth of one line of UTF-8, from `offset` on, and steps past it. What a terminal
/// would take as a command becomes U+FFFD. Its width is 0 if there is nothing to show.
[[nodiscard]] Cell next_cell(std::string_view line, std::size_t& offset);

/// Of the widest line.
[[nodiscard]] int columns_of(std::string_view text);

/// Breaks `text` into lines of at most that many columns, at spaces where it can.
[[nodiscard]] std::vector<std::string_view> wrap_cells(std::string_view text, int columns);

enum class Border { Single, Double, Rounded, Heavy, Ascii, None };

/// A part of a grid, with places that count from its own corner. Nothing is written outside it.
class CellPen {
public:
    explicit CellPen(CellGrid& grid) : CellPen(grid, grid.area(), grid.area()) {}
    /// Both are in the grid's cells, and may reach beyond it.
    CellPen(CellGrid& grid, CellRect area, CellRect clip)
        : grid_(grid), area_(area), clip_(intersection(clip, grid.area())) {}

    [[nodiscard]] Size size() const { return {area_.width, area_.height}; }
    [[nodiscard]] CellPen inside(CellRect part) const;
    /// Null outside.
    [[nodiscard]] const Cell* at(int column, int row) const;
    /// Its rows, each without the blanks at its end.
    [[nodiscard]] std::string text() const;

    /// `anchor` is the share of each line that goes left of `column`. Where the style has no background, a
    /// cell gets its paper's.
    void print(int column, int row, std::string_view text, const CellStyle& style, float anchor = 0) const;
    /// With a cell that is one column wide, which gives them their paper.
    void fill(const Cell& cell) const { grid_.fill(clip_, cell); }
    /// Blanks it, and draws a border just inside its edge.
    void box(Border border, const CellStyle& style, std::string_view title = {}) const;

private:
    void put(int column, int row, Cell cell) const;

    CellGrid& grid_;
    CellRect area_, clip_;
};

} // namespace molt
