#include "world/collision/cells.h"

#include <array>

namespace molt::world::collision {
namespace {

/// A move along one of a grid's axes, in cells.
struct Axis {
    double from = 0, move = 0;
    int count = 0;

    [[nodiscard]] int step() const { return move < 0 ? -1 : 1; }
    [[nodiscard]] double at(double time) const { return from + move * time; }
    [[nodiscard]] double time_of(double place) const { return (place - from) / move; }
    /// -1 and `count` stand for all that is beyond the edges.
    [[nodiscard]] int cell(double place) const {
        return static_cast<int>(std::clamp(std::floor(place), -1.0, static_cast<double>(count)));
    }
    /// The first and last of the grid's cells that lie within `reach` of it between two times.
    [[nodiscard]] std::pair<int, int> cells(double begin, double end, double reach) const {
        return {std::max(0, cell(std::min(at(begin), at(end)) - reach)),
                std::min(count - 1, cell(std::max(at(begin), at(end)) + reach))};
    }
};

std::array<Axis, 2> axes_of(const TileGrid& grid, Point from, Point move) {
    return {{{(from.x - grid.x) / grid.cell_width, move.x / grid.cell_width, grid.columns},
             {(from.y - grid.y) / grid.cell_height, move.y / grid.cell_height, grid.rows}}};
}

TileGrid::Cell cell_at(const TileGrid& grid, int column, int row) {
    if (column < 0 || row < 0 || column >= grid.columns || row >= grid.rows) return TileGrid::Cell::Empty;
    return grid.cells[static_cast<std::size_t>(row) * grid.columns + column];
}

/// Goes from cell to cell, so it can't slip between two.
std::optional<Hit> walk(const TileGrid& grid, const Axis& x, const Axis& y, int column, int row) {
    const auto next_edge = [](const Axis& axis, int cell) {
        const int edge = axis.move > 0 ? cell + 1 : cell;
        return axis.move == 0 || edge < 0 || edge > axis.count ? HUGE_VAL : axis.time_of(edge);
    };
    while (true) {
        const double across = next_edge(x, column), down = next_edge(y, row), time = std::min(across, down);
        if (time > 1) return std::nullopt;
        const bool in_the_open = cell_at(grid, column, row) != TileGrid::Cell::Solid;
        const Point normal = across < down ? Point{-1.0 * x.step(), 0} : Point{0, -1.0 * y.step()};
        if (across < down)
            column += x.step();
        else
            row += y.step();
        const TileGrid::Cell cell = cell_at(grid, column, row);
        if (in_the_open &&
            (cell == TileGrid::Cell::Solid || (cell == TileGrid::Cell::OneWay && normal.y < 0)))
            return Hit{std::max(0.0, time), normal};
    }
}

} // namespace

void each_cell(const TileGrid& grid, const Shape& shape, Point from, Point move,
               FunctionRef<double(const Cell&)> visit) {
    const std::array<Axis, 2> axes = axes_of(grid, from, move);
    const double margin = 4 * slop_between(from, from + move);
    const std::array reach{(shape.extent().x + margin) / grid.cell_width,
                           (shape.extent().y + margin) / grid.cell_height};
    const Shape box{{grid.cell_width / 2, grid.cell_height / 2}};

    // It crosses strips of cells, along the axis on which it moves most, and touches a part of each.
    const bool sideways = std::abs(axes[0].move) > std::abs(axes[1].move);
    const Axis &along = axes[sideways ? 0 : 1], &across = axes[sideways ? 1 : 0];
    const double ahead = reach[sideways ? 0 : 1], aside = reach[sideways ? 1 : 0];
    const auto [low, high] = along.cells(0, 1, ahead);
    double wanted = 1;
    for (int strip = along.move < 0 ? high : low; strip >= low && strip <= high; strip += along.step()) {
        double begin = 0, end = 1;
        if (along.move != 0) {
            const double a = along.time_of(strip - ahead), b = along.time_of(strip + 1 + ahead);
            begin = std::clamp(std::min(a, b), 0.0, 1.0);
            end = std::clamp(std::max(a, b), 0.0, 1.0);
        }
        if (begin > wanted) return;
        const auto [first, last] = across.cells(begin, end, aside);
        for (int i = first; i <= last; ++i) {
            const int column = sideways ? strip : i, row = sideways ? i : strip;
            const TileGrid::Cell cell = cell_at(grid, column, row);
            if (cell == TileGrid::Cell::Empty) continue;
            const Point at{grid.x + (column + 0.5) * grid.cell_width,
                           grid.y + (row + 0.5) * grid.cell_height};
            wanted = visit({box, at, cell == TileGrid::Cell::OneWay});
        }
    }
}

std::optional<Hit> cast_ray(const TileGrid& grid, Point from, Point move) {
    const auto [x, y] = axes_of(grid, from, move);
    // From an edge it starts in the cell behind, so that it crosses that edge at once. Along an edge it has
    // two lanes, and either may stop it.
    const auto start = [](const Axis& axis, bool other_lane) {
        return axis.cell(axis.move > 0 || (axis.move == 0 && other_lane) ? std::ceil(axis.from) - 1
                                                                         : axis.from);
    };
    const std::optional<Hit> hit = walk(grid, x, y, start(x, false), start(y, false));
    if (start(x, false) == start(x, true) && start(y, false) == start(y, true)) return hit;
    const std::optional<Hit> other = walk(grid, x, y, start(x, true), start(y, true));
    return other && (!hit || other->time < hit->time) ? other : hit;
}

} // namespace molt::world::collision
