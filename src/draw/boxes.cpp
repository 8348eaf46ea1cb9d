// The shapes that are a single quad, whose edge the shader works out from a distance.

#include "draw/canvas.h"
#include "draw/shapes.h"

#include <limits>

namespace molt {
namespace {

constexpr float filled = std::numeric_limits<float>::infinity();

/// In pixels. Beyond this size, a float can't place a box's near edge well from its centre.
constexpr float longest_exact = 1 << 15;

/// A circle, in the caller's units, that holds all of any target.
struct Reach {
    double x, y, radius;

    explicit Reach(const Affine& transform) {
        const double ax = transform.x_axis.x, ay = transform.x_axis.y;
        const double bx = transform.y_axis.x, by = transform.y_axis.y;
        const double area = ax * by - ay * bx;
        x = (transform.origin.y * bx - transform.origin.x * by) / area;
        y = (transform.origin.x * ay - transform.origin.y * ax) / area;
        radius = 2 * max_image_side * transform.scale() / std::abs(area);
    }
};

/// Whether all that is in sight lies inside the curves of a rounded rectangle.
bool surrounds(Rect rect, float radius, Reach reach) {
    const double across = std::abs(rect.width) / 2, down = std::abs(rect.height) / 2;
    const double round = std::clamp(double{radius}, 0.0, std::min(across, down));
    const double x = std::abs(reach.x - rect.x - rect.width / 2) - across + round;
    const double y = std::abs(reach.y - rect.y - rect.height / 2) - down + round;
    return std::hypot(std::max(x, 0.0), std::max(y, 0.0)) + reach.radius < round;
}

/// Cuts off what is out of sight, except for `margin`.
Rect trimmed(Rect rect, Reach reach, float margin) {
    const auto trim = [limit = reach.radius + margin](float& start, float& extent, double centre) {
        const auto cut = [&](double at) { return std::fmin(std::fmax(at, centre - limit), centre + limit); };
        const double from = cut(start), to = cut(double{start} + extent);
        start = static_cast<float>(from);
        extent = static_cast<float>(to - from);
    };
    trim(rect.x, rect.width, reach.x);
    trim(rect.y, rect.height, reach.y);
    return rect;
}

/// Slides the end `point` of a line towards its `other` end, if that brings it nearer to sight.
Vec2 trimmed(Vec2 point, Vec2 other, Reach reach) {
    const double dx = double{point.x} - other.x, dy = double{point.y} - other.y, span = std::hypot(dx, dy);
    const double nearest = ((reach.x - other.x) * dx + (reach.y - other.y) * dy) / span;
    const double kept = std::max(nearest + reach.radius, 0.0) / span;
    if (!(kept < 1)) return point;
    return {static_cast<float>(other.x + dx * kept), static_cast<float>(other.y + dy * kept)};
}

bool too_long(const Affine& transform, Vec2 extent) {
    const Vec2 pixels = transform.vector(extent);
    return !(std::abs(pixels.x) + std::abs(pixels.y) < longest_exact);
}

/// `frame` puts the box's centre and axes on the target, and `half` is half its size in the frame's units.
[[gnu::always_inline]] inline void add_box(Canvas& canvas, const Affine& frame, Vec2 half, float radius,
                                           float thickness, Color color) {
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
    if (too_long(frame, {rect.width, rect.height})) [[unlikely]] {
        const Reach reach(frame);
        if (thickness == filled && surrounds(rect, radius, reach)) radius = 0;
        const float border = thickness == filled ? 0 : thickness;
        rect = trimmed(rect, reach, 2 * std::max({radius, border, 0.f}));
    }
    frame.origin = frame.point({rect.x + rect.width / 2, rect.y + rect.height / 2});
    add_box(canvas, frame, {std::abs(rect.width) / 2, std::abs(rect.height) / 2}, radius, thickness, color);
}

void draw_line(Canvas& canvas, Vec2 from, Vec2 to, float thickness, Color color) {
    if (too_long(canvas.transform(), to - from)) [[unlikely]] {
        const Reach reach(canvas.transform());
        to = trimmed(to, from, reach);
        from = trimmed(from, to, reach);
    }
    const float span = length(to - from);
    if (span == 0) return;
    const Vec2 along = (to - from) * (1 / span);
    const Affine frame = canvas.transform() * Affine{along, {-along.y, along.x}, (from + to) * 0.5f};
    add_box(canvas, frame, {span / 2, thickness / 2}, 0, filled, color);
}

} // namespace molt
