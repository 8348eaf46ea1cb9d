#include "world/collision/shapes.h"

namespace molt::world::collision {
namespace {

/// The times between which a moving point is in a range.
struct Span {
    double enter = -HUGE_VAL, leave = HUGE_VAL;
};

Span span_in(double low, double high, double from, double move) {
    if (move == 0) return from >= low && from <= high ? Span() : Span{HUGE_VAL, -HUGE_VAL};
    const double a = (low - from) / move, b = (high - from) / move;
    return {std::min(a, b), std::max(a, b)};
}

/// `from` is from the circle's centre.
std::optional<Hit> cast_at_circle(double radius, Point from, Point move) {
    const double distance = length(move);
    if (distance == 0 || dot(from, move) >= 0) return std::nullopt;
    // By the line's nearest point, since the usual quadratic loses a small circle that is far off.
    const Point along = move * (1 / distance), across{-along.y, along.x};
    const double aside = dot(from, across), squared = radius * radius - aside * aside;
    if (squared <= 0) return std::nullopt;
    const double before = std::sqrt(squared), time = (-dot(from, along) - before) / distance;
    if (time > 1) return std::nullopt;
    return Hit{std::max(time, 0.0), (across * aside - along * before) * (1 / radius)};
}

} // namespace

Overlap overlap(const Shape& shape, Point point) {
    // From the very centre, the way out is up or left.
    const Point side{point.x > 0 ? 1.0 : -1.0, point.y > 0 ? 1.0 : -1.0};
    const Point beyond{std::abs(point.x) - shape.half.x, std::abs(point.y) - shape.half.y};
    if (beyond.x > 0 && beyond.y > 0) {
        if (const double distance = length(beyond); distance > 0)
            return {{side.x * beyond.x / distance, side.y * beyond.y / distance}, shape.radius - distance};
    }
    if (beyond.x > beyond.y) return {{side.x, 0}, shape.radius - beyond.x};
    return {{0, side.y}, shape.radius - beyond.y};
}

std::optional<Hit> cast(const Shape& shape, Point from, Point move) {
    const Point extent = shape.extent();
    const Span x = span_in(-extent.x, extent.x, from.x, move.x),
               y = span_in(-extent.y, extent.y, from.y, move.y);
    const double enter = std::max(x.enter, y.enter), leave = std::min(x.leave, y.leave);
    if (enter > leave || enter > 1 || leave <= 0) return std::nullopt;

    if (shape.radius > 0) {
        const Point at = from + move * std::max(enter, 0.0);
        if (std::abs(at.x) >= shape.half.x && std::abs(at.y) >= shape.half.y) {
            const Point corner{std::copysign(shape.half.x, at.x), std::copysign(shape.half.y, at.y)};
            if (length(from - corner) < shape.radius) return std::nullopt;
            return cast_at_circle(shape.radius, from - corner, move);
        }
    }
    if (enter < 0) return std::nullopt;
    const Point normal =
        x.enter > y.enter ? Point{move.x > 0 ? -1.0 : 1.0, 0} : Point{0, move.y > 0 ? -1.0 : 1.0};
    return Hit{enter + 0.0, normal}; // the sum makes -0 into 0
}

bool crosses(const Bounds& bounds, Point from, Point move) {
    const Span x = span_in(bounds.low.x, bounds.high.x, from.x, move.x);
    const Span y = span_in(bounds.low.y, bounds.high.y, from.y, move.y);
    return std::max({x.enter, y.enter, 0.0}) <= std::min({x.leave, y.leave, 1.0});
}

Point meeting_point(const Shape& a, Point a_at, const Shape& b, Point b_at, Point normal) {
    if (a.radius > 0) return a_at - normal * a.radius;
    if (b.radius > 0) return b_at + normal * b.radius;
    const Bounds one = Bounds::around(a_at, a.half), other = Bounds::around(b_at, b.half);
    return {(std::max(one.low.x, other.low.x) + std::min(one.high.x, other.high.x)) / 2,
            (std::max(one.low.y, other.low.y) + std::min(one.high.y, other.high.y)) / 2};
}

} // namespace molt::world::collision
