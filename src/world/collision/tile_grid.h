#pragma once

#include "core/function_ref.h"
#include "core/handle.h"

#include <cstdint>
#include <span>
#include <string_view>

namespace molt::world {

struct Actor;

/// What collision knows of a tile map: a view of cells that the map owns. It is never turned.
struct TileGrid {
    enum class Cell : std::uint8_t {
        Empty,
        Solid,
        OneWay, ///< Stops only what comes down onto its top.
    };

    Handle<Actor> actor;
    std::string_view layer = "default";
    double x = 0, y = 0;                    ///< The top left corner of the first cell, in the world.
    double cell_width = 1, cell_height = 1; ///< In the world. A grid with cells under 0.001 is ignored.
    int columns = 0, rows = 0;
    std::span<const Cell> cells; ///< Row by row. All beyond the edges is empty.
};

/// A keeper of tile maps. The stage hands it to `Colliders::set_tiles` once.
///
/// It is asked afresh for each step and each query, and no grid is kept past that, so a map has nothing to
/// report when it changes, moves or goes.
class TileSource {
public:
    /// Visits each map that is active and has cells to collide with, in any order.
    virtual void each_grid(FunctionRef<void(const TileGrid&)> visit) const = 0;

protected:
    ~TileSource() = default;
};

} // namespace molt::world
