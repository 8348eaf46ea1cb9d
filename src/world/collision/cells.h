#pragma once

#include "world/collision/shapes.h"
#include "world/collision/tile_grid.h"

// Finds cells of a tile map, at the cost of only those that are reached.

namespace molt::world::collision {

/// A cell that isn't empty.
struct Cell {
    Shape shape;
    Point at;
    bool one_way = false;
};

/// Visits the cells that a shape touches as it moves, roughly in that order. `visit` returns the time, from 0
/// to 1, after which cells are no longer wanted.
void each_cell(const TileGrid& grid, const Shape& shape, Point from, Point move,
               FunctionRef<double(const Cell&)> visit);

/// Where a ray first goes from the open into a solid cell, or down into a one-way one.
[[nodiscard]] std::optional<Hit> cast_ray(const TileGrid& grid, Point from, Point move);

} // namespace molt::world::collision
