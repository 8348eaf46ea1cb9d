#include "api/term.h"

namespace molt::api {
namespace {

/// A cell is never see-through in part.
Color opaque(std::optional<Color> color) {
    return color && color->a > 0 ? Color{color->r, color->g, color->b} : transparent;
}

std::optional<PlainColor> plain(Color color) {
    return color == transparent ? std::nullopt : std::optional(PlainColor{color});
}

} // namespace

CellStyle TermOptions::style() const {
    return {opaque(color), opaque(background), bold};
}

int whole_cells(double number, std::string_view name) {
    constexpr double farthest = 1e6;
    if (std::isnan(number)) fail("{} must be a number of cells, not nan", name);
    return static_cast<int>(std::floor(std::clamp(number, -farthest, farthest)));
}

CellRect cell_rect(double column, double row, double width, double height) {
    return {whole_cells(column, "column"), whole_cells(row, "row"), std::max(whole_cells(width, "width"), 0),
            std::max(whole_cells(height, "height"), 0)};
}

CellPen cell_pen(Engine& engine, const TermWindow* window) {
    if (!window) (void)engine.viewport();
    return engine.term().pen(window);
}

void print_cells(const CellPen& pen, double column, double row, Text text, const TermPrintOptions& options) {
    pen.print(whole_cells(column, "column"), whole_cells(row, "row"), text.text, options.style(),
              static_cast<float>(options.align) / 2);
}

void fill_cells(const CellPen& pen, std::string_view character, const TermOptions& options) {
    std::size_t offset = 0;
    Cell cell = character.empty() ? Cell{.width = 0} : next_cell(character, offset);
    if (cell.width != 1 || offset < character.size())
        fail("character must take one cell, as \"#\" does, but this takes {}", columns_of(character));
    cell.style = options.style();
    pen.fill(cell);
}

std::optional<TermCell> read_cell(const CellPen& pen, double column, double row) {
    const Cell* cell = pen.at(whole_cells(column, "column"), whole_cells(row, "row"));
    if (!cell) return std::nullopt;
    return TermCell{cell->text(), plain(cell->style.color), plain(cell->style.background), cell->style.bold};
}

} // namespace molt::api
