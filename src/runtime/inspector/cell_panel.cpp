// The inspector as text.

#include "draw/cells/writing.h"
#include "runtime/engine.h"
#include "runtime/inspector/figures.h"
#include "runtime/inspector/panel.h"

#include <ranges>

namespace molt {
namespace {

using namespace figures;
using namespace palette;

constexpr int costs_width = 24, widest_side = 80;

/// Returns a pen for the inside.
CellPen card(const CellPen& screen, std::string_view title, CellRect area) {
    screen.inside(area).box(Border::Rounded, {dim, paper}, title);
    return screen.inside({area.x + 2, area.y + 1, area.width - 4, area.height - 2});
}

void costs(Engine& engine, const CellPen& screen) {
    const Inspector& inspector = engine.inspector();
    std::vector<Figure> lines = resources(engine);
    lines.insert(lines.begin(), {{"Lua", script_memory(engine)},
                                 {"GC", milliseconds(average(inspector, &Frame::collector))}});
    for (const Part& part : parts | std::views::reverse)
        lines.insert(lines.begin(), {part.name, milliseconds(average(inspector, part.seconds))});

    const double whole = average(inspector, &Frame::whole);
    const CellPen inside =
        card(screen, fmt("{:.0f} fps", whole > 0 ? 1 / whole : 0),
             {0, 0, costs_width, std::min(static_cast<int>(lines.size()) + 2, screen.size().height)});
    for (int row = 0; const Figure& line : lines) {
        inside.print(0, row, line.name, {dim});
        inside.print(inside.size().width, row++, line.value, {bright}, 1);
    }
}

} // namespace

void draw_inspector(Engine& engine, CellGrid& cells) {
    const CellPen screen(cells);
    costs(engine, screen);

    const auto [columns, rows] = cells.size();
    const int width = std::min(columns - costs_width, widest_side);
    if (width < costs_width / 2) return;
    const auto height_for = [half = rows / 2](std::size_t lines) {
        return static_cast<int>(std::min(lines + 2, static_cast<std::size_t>(half)));
    };
    const Inspector& inspector = engine.inspector();
    if (const auto watched = inspector.watched ? inspector.watched() : Inspector::Watched();
        !watched.empty()) {
        const CellPen inside = card(screen, "WATCH", {columns - width, 0, width, height_for(watched.size())});
        for (int row = 0; const auto& [name, value] : watched) {
            const CellPen line = inside.inside({0, row++, width, 1});
            line.print(0, 0, name, {mint});
            line.print(columns_of(name) + 2, 0, value, {bright});
        }
    }
    if (inspector.lines().empty()) return;
    const int height = height_for(inspector.lines().size());
    const CellPen inside = card(screen, "LOG", {columns - width, rows - height, width, height});
    for (int row = inside.size().height;
         const Inspector::Line& line : inspector.lines() | std::views::reverse)
        inside.print(0, --row, line.times == 1 ? line.text : fmt("{} ×{}", line.text, line.times),
                     {color_of(line.level)});
}

} // namespace molt
