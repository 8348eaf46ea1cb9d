#pragma once

#include "core/color.h"
#include "core/geometry.h"

#include <span>

// Shapes with edges that are smooth at any scale, without multisampling.

namespace molt {

class Canvas;

/// Filling a concave polygon takes time that grows with the square of this.
inline constexpr std::size_t max_polygon_points = 10'000;

/// Unless it is rotated its edges are hard, so that rectangles side by side leave no seam.
void fill_rect(Canvas& canvas, Rect rect, Color color);

void fill_rounded_rect(Canvas& canvas, Rect rect, float radius, Color color);

/// A border of `thickness` just inside a rounded rectangle's edge.
void outline_rounded_rect(Canvas& canvas, Rect rect, float radius, float thickness, Color color);

/// With square ends that stop at the two points.
void draw_line(Canvas& canvas, Vec2 from, Vec2 to, float thickness, Color color);

/// A line through `points`, with mitred joints that are bevelled where they are sharp.
void draw_path(Canvas& canvas, std::span<const Vec2> points, bool closed, float thickness, Color color);

/// Convex or concave, in either winding. Where its edges cross, what is filled is unspecified.
void fill_polygon(Canvas& canvas, std::span<const Vec2> points, Color color);

} // namespace molt
