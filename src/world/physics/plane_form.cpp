// Jolt has only solids, so each shape of the plane is given a depth. It is deeper than it is wide, so that
// the shortest way out of an overlap always lies in the plane.

#include "core/error.h"
#include "world/physics/form.h"

#include <algorithm>
#include <numbers>

namespace molt::physics {
namespace {

using Kind = PlaneShape::Kind;

constexpr double pi = std::numbers::pi;
constexpr float depth_for_width = 1.25f;
constexpr std::size_t max_corners = 64, max_chain_points = 100'000;

double cross(glm::dvec2 a, glm::dvec2 b) {
    return a.x * b.y - a.y * b.x;
}

Pose pose_of(const PlaneShape& shape) {
    return {glm::vec3(shape.offset, 0), glm::angleAxis(shape.rotation, glm::vec3(0, 0, 1))};
}

/// An area, and its first and second moments about the origin.
struct Moments {
    double area = 0;
    glm::dvec2 first{0};
    double second = 0;

    /// `own` is the part's second moment about its own centre.
    void add(double part, glm::dvec2 centre, double own) {
        area += part;
        first += part * centre;
        second += own + part * glm::dot(centre, centre);
    }
    [[nodiscard]] glm::dvec2 centre() const { return first / area; }
    [[nodiscard]] double about_centre() const { return second - glm::dot(first, first) / area; }
};

/// About the first corner, which keeps the digits of a polygon that is far from its origin.
Moments fan_moments(std::span<const glm::vec2> corners) {
    Moments sum;
    const auto corner = [&](std::size_t i) { return glm::dvec2(corners[i]) - glm::dvec2(corners[0]); };
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
        const glm::dvec2 a = corner(i), b = corner(i + 1);
        const double area = std::abs(cross(a, b)) / 2;
        sum.add(area, (a + b) / 3.0, area * (glm::dot(a, a) + glm::dot(b, b) - glm::dot(a, b)) / 18);
    }
    return sum;
}

void add_moments(const PlaneShape& shape, Moments& sum) {
    const auto add = [&](double area, glm::vec2 centre, double own) {
        sum.add(area, glm::vec2(pose_of(shape).point({centre, 0})), own);
    };
    const glm::dvec2 half = shape.half;
    if (shape.kind == Kind::Polygon) {
        const Moments fan = fan_moments(shape.points);
        add(fan.area, shape.points[0] + glm::vec2(fan.centre()), fan.about_centre());
    } else if (shape.kind != Kind::Chain) {
        const double box = 4 * half.x * half.y;
        add(box, {}, box * glm::dot(half, half) / 3);
        if (shape.kind == Kind::Box) return;
        const double caps = pi * half.x * half.x, cap_centre = 4 * half.x / (3 * pi);
        add(caps, {}, caps * (half.x * half.x / 2 + half.y * half.y + 2 * half.y * cap_centre));
    }
}

void check_polygon(std::span<const glm::vec2> corners) {
    const std::size_t count = corners.size();
    if (count < 3 || count > max_corners)
        fail("a polygon needs from 3 to {} points, not {}", max_corners, count);
    // It is convex if all corners lie to one and the same side of each edge.
    double least = 0, most = 0, perimeter = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const glm::dvec2 from = corners[i], edge = glm::dvec2(corners[(i + 1) % count]) - from;
        const double length = glm::length(edge);
        if (length == 0) continue;
        perimeter += length;
        for (const glm::dvec2 corner : corners) {
            least = std::min(least, cross(edge, corner - from) / length);
            most = std::max(most, cross(edge, corner - from) / length);
        }
    }
    if (std::min(-least, most) > min_size / 5)
        fail(R"(a polygon must be convex; join convex ones in "shapes", or use a chain)");
    if (fan_moments(corners).area <= perimeter * min_size / 8)
        fail("a polygon's points must enclose some area");
}

void to_metres(PlaneShape& shape, float scale) {
    const auto convert = [&](std::string_view name, glm::vec2& point) {
        for (int axis = 0; axis < 2; ++axis)
            point[axis] = checked(name, point[axis], -max_size * scale, max_size * scale) / scale;
    };
    convert("a shape's offset", shape.offset);
    for (glm::vec2& point : shape.points) convert("a shape's points", point);
    shape.half /= scale;
    if (shape.kind == Kind::Capsule && shape.half.y < min_size / 2) shape.half.y = 0;
    if (shape.kind == Kind::Polygon) check_polygon(shape.points);
    if (shape.kind == Kind::Chain && (shape.points.size() < 2 || shape.points.size() > max_chain_points))
        fail("a chain needs from 2 to {} points, not {}", max_chain_points, shape.points.size());
    if (shape.kind == Kind::Polygon || shape.closed) shape.points.push_back(shape.points.front());
}

Shape prism(const PlaneShape& polygon) {
    const std::span corners(polygon.points.begin(), polygon.points.end() - 1);
    const glm::vec2 centre = corners[0] + glm::vec2(fan_moments(corners).centre());
    float reach = 0;
    for (const glm::vec2 corner : corners) reach = std::max(reach, glm::distance(corner, centre));
    Shape shape{Shape::Kind::Hull, pose_of(polygon)};
    shape.pose.position = shape.pose.point({centre, 0});
    for (const glm::vec2 corner : corners)
        for (const float side : {-reach, reach})
            shape.points.emplace_back(corner - centre, side * depth_for_width);
    return shape;
}

/// A triangle collides only on its front, so there is a strip of them for each side.
Shape wall(const PlaneShape& chain) {
    Shape shape{Shape::Kind::Mesh, pose_of(chain)};
    const auto edges = static_cast<std::uint32_t>(chain.points.size() - 1);
    // Jolt smooths only the seams whose triangles share their vertices.
    const std::uint32_t posts = chain.points.front() == chain.points.back() ? edges : edges + 1;
    for (const float side : {-1.f, 1.f}) {
        const auto first = static_cast<std::uint32_t>(shape.points.size());
        for (std::uint32_t i = 0; i < posts; ++i)
            for (const float z : {-side, side}) shape.points.emplace_back(chain.points[i], z);
        for (std::uint32_t i = 0; i < edges; ++i) {
            const std::uint32_t a = first + 2 * i, b = i + 1 == posts ? first : a + 2;
            shape.indices.insert(shape.indices.end(), {a, b, b + 1, a, b + 1, a + 1});
        }
    }
    return shape;
}

void add_solids(const PlaneShape& shape, std::vector<Shape>& solids) {
    const Pose pose = pose_of(shape);
    const auto add_box = [&] {
        solids.push_back({Shape::Kind::Box, pose, {shape.half, glm::length(shape.half) * depth_for_width}});
    };
    const auto add_ball = [&](float y) {
        solids.push_back({Shape::Kind::Sphere, {pose.point({0, y, 0})}, {shape.half.x, 0, 0}});
    };
    switch (shape.kind) {
    case Kind::Box: add_box(); break;
    case Kind::Polygon: solids.push_back(prism(shape)); break;
    case Kind::Chain: solids.push_back(wall(shape)); break;
    case Kind::Circle:
    case Kind::Capsule:
        add_ball(shape.half.y);
        if (shape.half.y == 0) break;
        // Two of Jolt's capsules that crossed would try to part along z, and so stick.
        add_ball(-shape.half.y);
        add_box();
    }
}

void trace(const PlaneShape& shape, LineSink line) {
    const auto [x, y] = std::pair(shape.half.x, shape.half.y);
    if (shape.kind == Kind::Box) {
        for (const float sign : {-1.f, 1.f}) {
            line({-x, y * sign, 0}, {x, y * sign, 0});
            line({x * sign, -y, 0}, {x * sign, y, 0});
        }
    } else if (shape.points.empty()) {
        trace_capsule({1, 0, 0}, x, y, line);
        if (y == 0) line({}, {x, 0, 0}); // which shows it turn
    }
    for (std::size_t i = 1; i < shape.points.size(); ++i)
        line({shape.points[i - 1], 0}, {shape.points[i], 0});
}

} // namespace

Form plane_form(std::vector<PlaneShape> shapes, float scale) {
    check_shape_count(shapes.size());
    Form form{.scale = scale};
    Moments moments;
    std::vector<Shape> solids;
    for (PlaneShape& shape : shapes) {
        to_metres(shape, scale);
        add_moments(shape, moments);
        add_solids(shape, solids);
        form.hollow |= shape.kind == Kind::Chain;
    }
    FlatMass mass;
    if (moments.area > 0) {
        const double inertia = moments.about_centre() / moments.area;
        mass = {moments.centre(), std::max(static_cast<float>(inertia), min_size * min_size / 8)};
    }
    form.solid = make_solid(solids, &mass);
    form.measure = static_cast<float>(moments.area);
    form.outline = [shapes = std::move(shapes)](LineSink line) {
        for (const PlaneShape& shape : shapes) {
            const Pose pose = pose_of(shape);
            trace(shape, [&](glm::vec3 from, glm::vec3 to) { line(pose.point(from), pose.point(to)); });
        }
    };
    return form;
}

} // namespace molt::physics
