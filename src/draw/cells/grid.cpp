#include "draw/cells/grid.h"

#include "core/utf8.h"

#include <utility>

namespace molt {

std::string Cell::text() const {
    std::string utf8;
    for (const char32_t character : characters)
        if (character != 0 && width > 0) append_character(utf8, character);
    return utf8;
}

void CellGrid::resize(Size size) {
    if (size == size_) return;
    const CellGrid old = std::exchange(*this, {});
    size_ = size;
    cells_.resize(index(0, size.height));
    paper_.resize(cells_.size(), transparent);
    const CellRect kept = intersection(area(), old.area());
    for (int row = 0; row < kept.height; ++row)
        for (int column = 0; column < kept.width; ++column) {
            const Cell& cell = old.at(column, row);
            cells_[index(column, row)] = column + cell.width > size.width ? Cell{.style = cell.style} : cell;
            paper_[index(column, row)] = old.paper(column, row);
        }
}

/// Blanks a wide character that lies across the left edge of that cell.
void CellGrid::split(int column, int row) {
    if (column >= size_.width || at(column, row).width != 0) return;
    const std::size_t second = index(column, row);
    cells_[second - 1] = cells_[second] = {.style = cells_[second].style};
}

void CellGrid::put(int column, int row, const Cell& cell) {
    split(column, row);
    split(column + cell.width, row);
    cells_[index(column, row)] = cell;
    if (cell.width == 2) cells_[index(column + 1, row)] = {.style = cell.style, .width = 0};
}

void CellGrid::fill(CellRect area, const Cell& cell) {
    area = intersection(area, this->area());
    if (area.empty()) return;
    for (int row = area.y; row < area.y + area.height; ++row) {
        split(area.x, row);
        split(area.x + area.width, row);
        std::fill_n(&cells_[index(area.x, row)], area.width, cell);
        std::fill_n(&paper_[index(area.x, row)], area.width, cell.style.background);
    }
}

} // namespace molt
