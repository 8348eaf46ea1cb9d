#pragma once

#include "draw/cells/grid.h"
#include "media/pixels.h"

namespace molt {

/// Fills the grid with an opaque picture, two pixels to a cell. Each is the mean of the light that it covers.
void show_as_half_blocks(const Pixels& picture, CellGrid& grid);

/// Writes `text` over `picture`, which shows wherever a cell has no background.
void lay_over(const CellGrid& text, CellGrid& picture);

/// Halfway between two opaque colours, or `amount` of the way.
[[nodiscard]] Color mixed(Color from, Color to, float amount = 0.5f);

} // namespace molt
