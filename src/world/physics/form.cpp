#include "world/physics/form.h"

#include "core/error.h"

#include <algorithm>
#include <numbers>

namespace molt::physics {
namespace {

constexpr glm::vec3 x_axis{1, 0, 0}, y_axis{0, 1, 0}, z_axis{0, 0, 1};
constexpr std::size_t max_hull_points = 100'000, max_triangles = 1'000'000;

void check_points(const Shape& shape) {
    for (const glm::vec3 point : shape.points)
        for (int axis = 0; axis < 3; ++axis) checked("a shape's points", point[axis], -max_size, max_size);
    if (shape.kind == Shape::Kind::Hull && (shape.points.size() < 4 || shape.points.size() > max_hull_points))
        fail("a hull needs from 4 to {} points, not {}", max_hull_points, shape.points.size());
    if (shape.kind != Shape::Kind::Mesh) return;
    if (shape.indices.empty() || shape.indices.size() % 3 != 0)
        fail("each triangle of a mesh takes 3 corners, and there are {}", shape.indices.size());
    if (shape.indices.size() / 3 > max_triangles)
        fail("a mesh can have at most {} triangles, not {}", max_triangles, shape.indices.size() / 3);
    if (const std::uint32_t last = std::ranges::max(shape.indices); last >= shape.points.size())
        fail("there is no point {}: indices count from 0, and there are {} points", last,
             shape.points.size());
}

void trace_box(glm::vec3 half, LineSink line) {
    for (int axis = 0; axis < 3; ++axis) {
        for (int corner = 0; corner < 4; ++corner) {
            glm::vec3 from = half;
            if (corner & 1) from[(axis + 1) % 3] *= -1;
            if (corner & 2) from[(axis + 2) % 3] *= -1;
            glm::vec3 to = from;
            to[axis] *= -1;
            line(from, to);
        }
    }
}

void trace(const Shape& shape, LineSink line) {
    const float radius = shape.half.x;
    const glm::vec3 up = y_axis * shape.half.y;
    const auto edge = [&](std::size_t from, std::size_t to) {
        line(shape.points[shape.indices[from]], shape.points[shape.indices[to]]);
    };
    switch (shape.kind) {
    case Shape::Kind::Box: trace_box(shape.half, line); return;
    case Shape::Kind::Hull:
        for (std::size_t i = 0; i < shape.indices.size(); i += 2) edge(i, i + 1);
        return;
    case Shape::Kind::Mesh:
        for (std::size_t i = 0; i < shape.indices.size(); ++i) edge(i, i % 3 == 2 ? i - 2 : i + 1);
        return;
    case Shape::Kind::Cylinder:
        for (const glm::vec3 side : {x_axis, -x_axis, z_axis, -z_axis})
            line(side * radius - up, side * radius + up);
        break;
    case Shape::Kind::Sphere:
    case Shape::Kind::Capsule:
        for (const glm::vec3 across : {x_axis, z_axis}) trace_capsule(across, radius, shape.half.y, line);
        break;
    }
    trace_arc(up, x_axis * radius, z_axis * radius, 2, line);
    if (shape.half.y > 0) trace_arc(-up, x_axis * radius, z_axis * radius, 2, line);
}

} // namespace

float checked(std::string_view name, double value, double least, double most) {
    // A limit as the message shows it must pass, however it was rounded.
    constexpr double leeway = 1e-5;
    if (!(value >= least - std::abs(least) * leeway && value <= most + std::abs(most) * leeway))
        fail("{} must be from {:g} to {:g}, not {:g}", name, least, most, value);
    return static_cast<float>(std::clamp(value, least, most));
}

float checked_size(std::string_view name, float value, float scale) {
    return checked(name, value, min_size * scale, max_size * scale);
}

void check_shape_count(std::size_t count) {
    if (count == 0 || count > max_shapes) fail("a body needs from 1 to {} shapes, not {}", max_shapes, count);
}

std::shared_ptr<const solver::Solid> make_solid(std::span<Shape> shapes, const FlatMass* flat) {
    std::string problem;
    std::shared_ptr<const solver::Solid> solid = solver::load().make_solid(shapes, flat, problem);
    if (!solid) fail("a shape can't be used: {}", problem);
    return solid;
}

void trace_arc(glm::vec3 centre, glm::vec3 u, glm::vec3 v, int half_turns, LineSink line) {
    constexpr int pieces = 12; // in a half turn
    glm::vec3 from = centre + u;
    for (int i = 1; i <= pieces * half_turns; ++i) {
        const float angle = std::numbers::pi_v<float> * static_cast<float>(i) / pieces;
        const glm::vec3 to = centre + u * std::cos(angle) + v * std::sin(angle);
        line(std::exchange(from, to), to);
    }
}

void trace_capsule(glm::vec3 across, float radius, float half_length, LineSink line) {
    const glm::vec3 side = across * radius, up = y_axis * half_length;
    for (const float sign : {1.f, -1.f}) {
        trace_arc(up * sign, side, y_axis * (radius * sign), 1, line);
        if (half_length > 0) line(side * sign - up, side * sign + up);
    }
}

Form space_form(std::vector<Shape> shapes) {
    check_shape_count(shapes.size());
    Form form;
    for (Shape& shape : shapes) {
        for (int axis = 0; axis < 3; ++axis)
            checked("a shape's position", shape.pose.position[axis], -max_size, max_size);
        check_points(shape);
        if (shape.kind == Shape::Kind::Capsule && shape.half.y < min_size / 2) {
            shape.kind = Shape::Kind::Sphere;
            shape.half.y = 0;
        }
        form.hollow |= shape.kind == Shape::Kind::Mesh;
    }
    form.solid = make_solid(shapes, nullptr);
    form.measure = form.solid->volume();
    form.outline = [shapes = std::move(shapes)](LineSink line) {
        for (const Shape& shape : shapes)
            trace(shape,
                  [&](glm::vec3 from, glm::vec3 to) { line(shape.pose.point(from), shape.pose.point(to)); });
    };
    return form;
}

} // namespace molt::physics
