#pragma once

// Checks the shapes that a game gives a body, and turns them into what the solver takes.

#include "world/physics/solver.h"

#include <functional>

namespace molt::physics {

using LineSink = FunctionRef<void(glm::vec3 from, glm::vec3 to)>;

/// All the shapes of a body.
struct Form {
    std::shared_ptr<const solver::Solid> solid;
    float measure = 0;   ///< In square metres in the plane, and cubic metres in 3D.
    bool hollow = false; ///< It has a chain or a mesh.
    float scale = 1;     ///< The game's units in a metre.
    /// Gives its edges, in metres in the body's own space.
    std::function<void(LineSink)> outline;
};

struct PlaneShape {
    enum class Kind : std::uint8_t { Box, Circle, Capsule, Polygon, Chain };

    Kind kind = Kind::Box;
    glm::vec2 offset{0};
    float rotation = 0;
    glm::vec2 half{0}; ///< As in `Shape`.
    std::vector<glm::vec2> points;
    bool closed = false;
};

// These throw for a shape that can't be simulated. Sizes have been through `checked_size`.

/// `shapes` are in the game's units.
[[nodiscard]] Form plane_form(std::vector<PlaneShape> shapes, float scale);
[[nodiscard]] Form space_form(std::vector<Shape> shapes);

/// Throws unless `value` is from `least` to `most`.
float checked(std::string_view name, double value, double least, double most);
/// For a width, a height or a radius.
float checked_size(std::string_view name, float value, float scale);

// What both kinds of form share:

[[nodiscard]] std::shared_ptr<const solver::Solid> make_solid(std::span<Shape> shapes, const FlatMass* flat);
void check_shape_count(std::size_t count);
/// From `centre + u`, by way of `centre + v`, for that many half turns.
void trace_arc(glm::vec3 centre, glm::vec3 u, glm::vec3 v, int half_turns, LineSink line);
/// A capsule's edge in the plane of `across` and y. With no `half_length` it is a circle.
void trace_capsule(glm::vec3 across, float radius, float half_length, LineSink line);

} // namespace molt::physics
