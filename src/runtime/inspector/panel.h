#pragma once

#include "core/geometry.h"

namespace molt {

class Canvas;
class CellGrid;
class Engine;
class Fonts;

/// Draws what the engine's inspector knows. The canvas's units must be window points.
void draw_inspector(Engine& engine, Canvas& canvas, Fonts& fonts, Vec2 window);
/// The same as text, for a terminal.
void draw_inspector(Engine& engine, CellGrid& cells);

} // namespace molt
