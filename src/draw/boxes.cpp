// The shapes that are a single quad, whose edge the shader works out from a distance.

#include "draw/canvas.h"
#include "draw/shapes.h"

#include <limits>

namespace molt {
namespace {

constexpr float filled = std::numeric_limits<float>::infinity();

/// `frame` puts the box's centre and axes on the target, and `half` is half its size in the frame's units.
void add_box(Canvas& canvas, const Affine& frame, Vec2 half, float radius, float thickness, Color color) {
    // The shader works in units of at least a pixel, so that a margin of one holds the soft edge.
    const float unit = std::min(length(frame.x_axis), length(frame.y_axis));
    const float narrow = std::min(half.x, half.y);
    if (!(unit * narrow > 0) || thickness <= 0) return;
    const Vec2 across = frame.x_axis * (half.x + 1 / unit), down = frame.y_axis * (half.y + 1 / unit);
    canvas.add_box({across * 2, down * 2, frame.origin - across - down},
                   {half.x * unit, half.y * unit, std::clamp(radius, 0.f, narrow) * unit,
                    (thickness < narrow ? thickness : 2 * narrow) * unit},
                   color);
}

} // namespace

void fill_rect(Canvas& canvas, Rect rect, Color color) {
    const Affine& transform = canvas.transform();
    if (!transform.axis_aligned()) {
        fill_rounded_rect(canvas, rect, 0, color);
        return;
    }
    // Cut to the largest target, as a far-off corner would cost the near ones their precision.
    const auto corner = [&](float x, float y) {
        const Vec2 p = transform.point({x, y});
        constexpr auto far = static_cast<float>(max_image_side);
        return Vec2{std::clamp(p.x, 0.f, far), std::clamp(p.y, 0.f, far)};
    };
    const Vec2 a = corner(rect.x, rect.y), b = corner(rect.x + rect.width, rect.y + rect.height);
    canvas.add_strip(Quad::Kind::Solid, {a, {b.x, a.y}, {a.x, b.y}, b}, color);
}

void fill_rounded_rect(Canvas& canvas, Rect rect, float radius, Color color) {
    outline_rounded_rect(canvas, rect, radius, filled, color);
}

void outline_rounded_rect(Canvas& canvas, Rect rect, float radius, float thickness, Color color) {
    Affine frame = canvas.transform();
    frame.origin = frame.point({rect.x + rect.width / 2, rect.y + rect.height / 2});
    add_box(canvas, frame, {std::abs(rect.width) / 2, std::abs(rect.height) / 2}, radius, thickness, color);
}

void draw_line(Canvas& canvas, Vec2 from, Vec2 to, float thickness, Color color) {
    const float span = length(to - from);
    if (span == 0) return;
    const Vec2 along = (to - from) * (1 / span);
    const Affine frame = canvas.transform() * Affine{along, {-along.y, along.x}, (from + to) * 0.5f};
    add_box(canvas, frame, {span / 2, thickness / 2}, 0, filled, color);
}

} // namespace molt
