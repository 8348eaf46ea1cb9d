#pragma once

#include "core/color.h"
#include "core/geometry.h"

// Ellipses and parts of circles, as smooth as those of shapes.h. One with no radius is empty.

namespace molt {

class Canvas;

/// What lies between two angles, whichever is the greater. They are clockwise from the x axis, and a turn or
/// more apart make the whole circle.
struct Sector {
    Vec2 centre;
    float radius = 0;
    double from = 0, to = 0;
};

void fill_ellipse(Canvas& canvas, Vec2 centre, Vec2 radii, Color color);

/// A border just inside the edge, of the same `thickness` all round.
void outline_ellipse(Canvas& canvas, Vec2 centre, Vec2 radii, float thickness, Color color);

void fill_sector(Canvas& canvas, const Sector& sector, Color color);

/// A band just inside the sector's curved edge, cut off along its straight ones.
void draw_arc(Canvas& canvas, const Sector& sector, float thickness, Color color);

} // namespace molt
