#pragma once

#include "core/geometry.h"

#include <optional>

namespace molt::world::collision {

/// No shape or cell is smaller, so all are far larger than `slop_between`.
inline constexpr double smallest = 1e-3;

/// A box along the axes, with its edges.
struct Bounds {
    Point low, high;

    static Bounds around(Point centre, Point half) { return {centre - half, centre + half}; }

    [[nodiscard]] Bounds with(const Bounds& other) const {
        return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
                {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
    }
    /// With no branches, since the broad phase's answers can't be predicted.
    [[nodiscard]] bool overlaps(const Bounds& other) const {
        const auto gap_x = std::max(low.x - other.high.x, other.low.x - high.x);
        const auto gap_y = std::max(low.y - other.high.y, other.low.y - high.y);
        return std::max(gap_x, gap_y) <= 0;
    }
    [[nodiscard]] bool contains(const Bounds& other) const {
        return low.x <= other.low.x && low.y <= other.low.y && high.x >= other.high.x &&
               high.y >= other.high.y;
    }
};

/// A box about the origin, grown all round by `radius`. A box has no radius, and a circle nothing else.
///
/// Two shapes touch just when the way from one's centre to the other's lies in their sum. So all the tests
/// below are of one point against one shape.
struct Shape {
    Point half;
    double radius = 0;

    [[nodiscard]] Point extent() const { return {half.x + radius, half.y + radius}; }
    friend bool operator==(const Shape&, const Shape&) = default;
    friend Shape operator+(const Shape& a, const Shape& b) { return {a.half + b.half, a.radius + b.radius}; }
    [[nodiscard]] Shape shrunk(double by) const {
        return radius > by ? Shape{half, radius - by} : Shape{extent() - Point{by, by}, 0};
    }
};

/// How deep an overlap must be to count, for what moves between these places. It is well above the rounding
/// there, which is what lets a box slide from one floor onto the next.
[[nodiscard]] inline double slop_between(Point a, Point b) {
    return 1e-6 + 4e-15 * std::max({std::abs(a.x), std::abs(a.y), std::abs(b.x), std::abs(b.y)});
}

/// All that a shape covers on its way from `from` to `to`, with room for things that just touch it.
[[nodiscard]] inline Bounds swept(const Shape& shape, Point from, Point to) {
    const double margin = 4 * slop_between(from, to);
    const Point half = shape.extent() + Point{margin, margin};
    return Bounds::around(from, half).with(Bounds::around(to, half));
}

/// The shortest way out of a shape.
struct Overlap {
    Point normal;
    double depth = 0; ///< Negative outside.
};
[[nodiscard]] Overlap overlap(const Shape& shape, Point point);

struct Hit {
    double time = 0; ///< From 0 to 1.
    Point normal;
};
/// Where a point that moves by `move` comes into the shape. One that starts inside never does.
[[nodiscard]] std::optional<Hit> cast(const Shape& shape, Point from, Point move);

/// For a hit on a shape that was shrunk by `slop`: when the point came to the whole shape.
[[nodiscard]] inline double time_at_surface(const Hit& hit, Point move, double slop) {
    const double inwards = -dot(move, hit.normal);
    return inwards * hit.time > slop ? hit.time - slop / inwards : 0;
}

/// Whether any of that way lies in the bounds.
[[nodiscard]] bool crosses(const Bounds& bounds, Point from, Point move);

/// Where `a` and `b` meet. `normal` points from `b` to `a`.
[[nodiscard]] Point meeting_point(const Shape& a, Point a_at, const Shape& b, Point b_at, Point normal);

} // namespace molt::world::collision
