#include "runtime/term/term.h"

#include "core/error.h"
#include "runtime/settings.h"
#include "runtime/viewport.h"

namespace molt {
namespace {

/// In cells. Sums of places within it can't overflow.
constexpr int farthest_window = 10'000'000;

Vec2 divided(Vec2 whole, Size parts) {
    return {whole.x / static_cast<float>(parts.width), whole.y / static_cast<float>(parts.height)};
}

int cells_in(float length, float cell) {
    constexpr float rounding = 1e-3f;
    return static_cast<int>(std::clamp(length / cell + rounding, 1.f, float{Term::longest_side}));
}

} // namespace

void Term::fit(const Settings& settings, const Viewport& viewport, std::optional<Size> terminal) {
    if (terminal) {
        size_ = {std::min(terminal->width, longest_side), std::min(terminal->height, longest_side)};
        origin_ = viewport.points_to_game({0, 0});
        cell_size_ = divided(viewport.points_to_game(viewport.window_size) - origin_, *terminal);
    } else {
        origin_ = {};
        cell_size_ =
            divided({static_cast<float>(settings.width), static_cast<float>(settings.height)}, usual_size);
        size_ = {cells_in(viewport.game_size.x, cell_size_.x), cells_in(viewport.game_size.y, cell_size_.y)};
    }
    if (used_) grid_.resize(size_);
}

void Term::start_again() {
    grid_ = {};
    used_ = false;
}

CellPen Term::pen(const TermWindow* window) {
    used_ = true;
    grid_.resize(size_);
    return window ? CellPen(grid_, window->area, window->clip) : CellPen(grid_);
}

Handle<TermWindow> Term::window(const TermWindow* parent, CellRect part) {
    CellRect clip = part;
    if (parent) {
        part.x += parent->area.x;
        part.y += parent->area.y;
        clip = intersection(part, parent->clip);
    }
    if (std::max(std::abs(part.x), std::abs(part.y)) > farthest_window)
        fail("a window can start at most {} cells from the grid's corner", farthest_window);
    const std::string key = fmt("{} {} {} {} {} {} {} {}", part.x, part.y, part.width, part.height, clip.x,
                                clip.y, clip.width, clip.height);
    const Handle<TermWindow> known = windows_.ask(key);
    return known ? known : windows_.add(key, {{}, part, clip});
}

} // namespace molt
