#pragma once

#include "draw/cells/grid.h"

namespace molt {

class Canvas;
class Fonts;

/// Draws a grid from the canvas's origin in the monospace font. `cell` is one cell's size, in the canvas's
/// units. A cell with no background shows what is under it.
void paint_cells(Canvas& canvas, Fonts& fonts, const CellGrid& grid, Vec2 cell);

} // namespace molt
