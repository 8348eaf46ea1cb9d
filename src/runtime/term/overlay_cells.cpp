// The overlay as text, which a terminal can show legibly and without a GPU.

#include "draw/cells/writing.h"
#include "runtime/overlay.h"
#include "runtime/palette.h"

#include <ranges>
#include <span>

namespace molt {
namespace {

using namespace palette;

constexpr int widest_card = 100, padding = 2;

struct Paragraph {
    std::string_view text;
    CellStyle style;
};

/// Draws a box of paragraphs inside `space`, at the top for a `place` of 0 and the bottom for 1. It loses its
/// last lines where there is no room for them. Returns its height.
int draw_card(const CellPen& space, std::string_view title, std::span<const Paragraph> paragraphs, Color edge,
              float place) {
    const auto [columns, rows] = space.size();
    const int width = std::min(columns, widest_card), room = std::max(width - 2 * padding, 2);
    std::vector<Paragraph> lines;
    for (const Paragraph& paragraph : paragraphs) {
        if (paragraph.text.empty()) continue;
        if (!lines.empty()) lines.emplace_back();
        for (const std::string_view line : wrap_cells(paragraph.text.substr(0, Overlay::longest_shown), room))
            lines.push_back({line, paragraph.style});
    }
    const int height = std::min(static_cast<int>(lines.size()) + 2, rows);
    if (height < 3) return 0;
    const CellPen card = space.inside(
        {(columns - width) / 2, static_cast<int>(static_cast<float>(rows - height) * place), width, height});
    card.box(Border::Rounded, {edge, paper}, title);
    const CellPen inside = card.inside({padding, 1, room, height - 2});
    for (int row = 0; const Paragraph& line : lines) inside.print(0, row++, line.text, line.style);
    return height;
}

} // namespace

void Overlay::draw(CellGrid& cells) const {
    if (cell_panel) cell_panel(cells);
    const CellPen pen(cells);
    const auto [columns, rows] = cells.size();
    if (!status.text.empty()) {
        const std::string progress = status.progress ? fmt(" {:.0f}%", *status.progress * 100) : "";
        pen.print(columns / 2, 0, fmt(" {}{} ", status.text, progress), {amber, paper, true}, 0.5f);
    }

    // Newest first, from the bottom up. However long they are, they leave half of the screen.
    int bottom = rows;
    for (const Notice& notice : notices_ | std::views::reverse) {
        const bool refused = notice.tone == Tone::Error;
        bottom -=
            draw_card(pen.inside({0, rows / 2, columns, bottom - rows / 2}), refused ? refusal_title : "",
                      {{{notice.text, {bright}}}}, refused ? red : amber, 1);
    }
    if (!error) return;
    const std::array<Paragraph, 3> paragraphs{{{error->what(), {.color = bright, .bold = true}},
                                               {error->excerpt, {amber}},
                                               {error->traceback, {dim}}}};
    draw_card(pen.inside({0, 0, columns, bottom}), error_title, paragraphs, red, 0.4f);
}

} // namespace molt
