#pragma once

// The shapes of rigid bodies, as scripts give them.

#include "core/api.h"
#include "world/physics/form.h"

namespace molt {
class Engine;
}

namespace molt::api {

template <>
struct Enum<physics::PlaneShape::Kind> {
    static constexpr std::string_view name = "BodyShapeKind", doc = "The shapes of bodies in the plane.";
    static constexpr std::array<std::string_view, 5> values{"box", "circle", "capsule", "polygon", "chain"};
};

template <>
struct Enum<physics::Shape::Kind> {
    static constexpr std::string_view name = "BodyShapeKind3d", doc = "The shapes of bodies in 3D.";
    static constexpr std::array<std::string_view, 6> values{"box",      "sphere", "capsule",
                                                            "cylinder", "hull",   "mesh"};
};

struct PlaneShapeOptions {
    std::optional<physics::PlaneShape::Kind> shape;
    std::optional<float> width, height, radius;
    std::optional<Points> points;
    std::optional<bool> closed;

    static void fields(auto&& field) {
        field("shape", &PlaneShapeOptions::shape, "\"box\" by default.");
        field("width", &PlaneShapeOptions::width, "Of a box; 32.");
        field("height", &PlaneShapeOptions::height,
              "Of a box; 32. Of a capsule from end to end; four times its radius.");
        field("radius", &PlaneShapeOptions::radius, "Of a circle or a capsule; 16.");
        field("points", &PlaneShapeOptions::points,
              "Of a convex polygon or a chain: x1, y1, x2, y2 and so on.");
        field("closed", &PlaneShapeOptions::closed, "Whether a chain goes back to its first point; false.");
    }
};

struct PlacedPlaneShape : PlaneShapeOptions {
    float x = 0, y = 0, rotation = 0;
};

template <>
struct Record<PlacedPlaneShape> {
    static constexpr std::string_view name = "BodyShape",
                                      doc = "A shape of a body in the plane, and its place there.";
    static void fields(auto&& field) {
        PlaneShapeOptions::fields(field);
        field("x", &PlacedPlaneShape::x, "From the actor's position; 0.");
        field("y", &PlacedPlaneShape::y, "From the actor's position; 0.");
        field("rotation", &PlacedPlaneShape::rotation, "Clockwise, in radians; 0.");
    }
};

struct SpaceShapeOptions {
    std::optional<physics::Shape::Kind> shape;
    std::optional<std::variant<float, glm::vec3>> size, scale;
    std::optional<float> height, radius;
    std::optional<std::variant<List<float>, List<glm::vec3>>> points;
    std::optional<List<std::uint32_t>> indices;
    std::optional<std::string_view> model;

    static void fields(auto&& field) {
        field("shape", &SpaceShapeOptions::shape, "\"box\" by default.");
        field("size", &SpaceShapeOptions::size, "Of a box: one number, or one for each axis; 1.");
        field("radius", &SpaceShapeOptions::radius, "Of a sphere, a capsule or a cylinder; 0.5.");
        field("height", &SpaceShapeOptions::height,
              "Along y from end to end: of a cylinder, 1; of a capsule, four times its radius.");
        field("points", &SpaceShapeOptions::points,
              "Of a hull or a mesh: a list of vectors, or flat numbers.");
        field(
            "indices", &SpaceShapeOptions::indices,
            "Of a mesh: three points for each triangle, anticlockwise and counting from 0. By default, each "
            "three in turn.");
        field("model", &SpaceShapeOptions::model, "In place of those two: the path of a model file.");
        field("scale", &SpaceShapeOptions::scale, "Multiplies the points of a hull or a mesh; 1.");
    }
};

struct PlacedSpaceShape : SpaceShapeOptions, physics::Pose {};

template <>
struct Record<PlacedSpaceShape> {
    static constexpr std::string_view name = "BodyShape3d",
                                      doc = "A shape of a body in 3D, and its place there.";
    static void fields(auto&& field) {
        SpaceShapeOptions::fields(field);
        field("position", &PlacedSpaceShape::position, "In the body's own space.");
        field("rotation", &PlacedSpaceShape::rotation, "In the body's own space.");
    }
};

template <class Placed>
using OneOrMore = std::variant<Placed, List<Placed>>;

// In physics_shapes.cpp. A body's options have either the one shape's fields, or a list.

[[nodiscard]] physics::Form form_of(std::span<const PlacedPlaneShape> shapes, float scale);
[[nodiscard]] physics::Form form_of(const PlaneShapeOptions& one,
                                    const std::optional<List<PlacedPlaneShape>>& list, float scale);
[[nodiscard]] physics::Form form_of(Engine& engine, std::span<const PlacedSpaceShape> shapes);
[[nodiscard]] physics::Form form_of(Engine& engine, const SpaceShapeOptions& one,
                                    const std::optional<List<PlacedSpaceShape>>& list);

} // namespace molt::api
