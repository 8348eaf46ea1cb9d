#pragma once

#include "draw/images.h"
#include "world/actors/painter.h"
#include "world/sprites/sheet_grid.h"
#include "world/sprites/tile_cells.h"

namespace molt::world {

struct TileLayer {
    const TileCells& cells;
    const SheetGrid& grid;
    const Image& image;
    std::span<const std::uint16_t> stand_ins; ///< By number, what is shown for each of the first few tiles.
    Color color;
};

/// Makes a quad for each tile in sight, and looks at no other. Where tiles are smaller than a pixel, one
/// stands for its neighbours. Returns the number of one that the image lacks, or 0.
int draw_tiles(Canvas& canvas, const Images& images, const View& view, const Pose& pose,
               const TileLayer& layer);

} // namespace molt::world
