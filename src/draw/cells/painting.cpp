#include "draw/cells/painting.h"

#include "draw/canvas.h"
#include "draw/cells/line_art.h"
#include "draw/fonts.h"
#include "draw/shapes.h"

namespace molt {
namespace {

constexpr Color plain_ink = Color::rgb(0xd8dce6);
/// Of the monospace font, in ems: a character's advance, and the least line that holds its accents and tails.
constexpr float advance = 0.6f, least_line = 1.12f;

struct Painter {
    Canvas& canvas;
    Fonts& fonts;
    Vec2 cell; ///< In pixels.
    float size = std::min({cell.x / advance, cell.y / least_line, Fonts::max_size});

    /// On whole pixels, so that neighbours meet without a seam.
    [[nodiscard]] Rect place(int column, int row, int columns) const {
        const auto snap = [](int count, float side) { return std::round(static_cast<float>(count) * side); };
        const float x = snap(column, cell.x), y = snap(row, cell.y);
        return {x, y, snap(column + columns, cell.x) - x, snap(row + 1, cell.y) - y};
    }

    void backgrounds(const CellGrid& grid, int row) const {
        for (int column = 0, end = 0; column < grid.size().width; column = end) {
            const Color color = grid.at(column, row).style.background;
            while (end < grid.size().width && grid.at(end, row).style.background == color) ++end;
            if (color != transparent) fill_rect(canvas, place(column, row, end - column), color);
        }
    }

    void character(const Cell& shown, Rect area) const {
        if (area.width <= 0) return; // a cell that is narrower than a pixel
        const Color ink = shown.style.color == transparent ? plain_ink : shown.style.color;
        if (shown.characters[1] == 0 && draw_line_art(canvas, shown.characters[0], area, ink)) return;
        const std::string text = shown.text();
        float fitted = size;
        const TextLayout* layout = &fonts.layout(text, fonts.mono(), {fitted});
        if (layout->width > 1.2f * area.width) { // from another font
            fitted *= 1.2f * area.width / layout->width;
            layout = &fonts.layout(text, fonts.mono(), {fitted});
        }
        const Vec2 at{area.x + (area.width - layout->width) / 2, area.y + (area.height - layout->height) / 2};
        fonts.draw(canvas, *layout, fitted, at, ink);
        if (shown.style.bold) fonts.draw(canvas, *layout, fitted, {at.x + size / 20, at.y}, ink);
    }
};

} // namespace

void paint_cells(Canvas& canvas, Fonts& fonts, const CellGrid& grid, Vec2 cell) {
    const Affine units = canvas.transform();
    const Painter painter{canvas, fonts, {cell.x * units.x_axis.x, cell.y * units.y_axis.y}};
    if (!(painter.size > 0)) return;
    const Canvas::Scope scope(canvas);
    canvas.transform_by(Affine::scaling({1 / units.x_axis.x, 1 / units.y_axis.y}));
    for (int row = 0; row < grid.size().height; ++row) painter.backgrounds(grid, row);
    for (int row = 0; row < grid.size().height; ++row)
        for (int column = 0; column < grid.size().width; ++column)
            if (const Cell& shown = grid.at(column, row); shown.width > 0 && !shown.blank())
                painter.character(shown, painter.place(column, row, shown.width));
}

} // namespace molt
