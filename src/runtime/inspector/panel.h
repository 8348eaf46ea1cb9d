#pragma once

#include "core/geometry.h"

namespace molt {

class Canvas;
class Engine;
class Fonts;

/// Draws what the engine's inspector knows. The canvas's units must be window points.
void draw_inspector(Engine& engine, Canvas& canvas, Fonts& fonts, Vec2 window);

} // namespace molt
