#pragma once

// The classes of molt.math.

#include "api/algebra.h"
#include "core/api.h"
#include "core/error.h"

#include <bit>

namespace molt {
class Engine;
}

namespace molt::api {

template <class T>
[[nodiscard]] auto floats_of(const T& value) {
    return std::bit_cast<std::array<float, Vector<T>::type->size>>(value);
}

template <class T>
void declare_showing(auto& api) {
    api.template operation<Operator::Show>(
        "", [](Engine&, const T& value) { return Vector<T>::type->show(floats_of(value)); });
}

/// Of a vector or a quaternion.
template <class T>
void declare_components(auto& api) {
    constexpr std::size_t size = Vector<T>::type->size;
    api.property("x", "The first component.", [](Engine&, T v) { return v.x; });
    api.property("y", "The second.", [](Engine&, T v) { return v.y; });
    if constexpr (size > 2) api.property("z", "The third.", [](Engine&, T v) { return v.z; });
    if constexpr (size > 3) api.property("w", "The fourth.", [](Engine&, T v) { return v.w; });
    constexpr std::array signatures{"unpack(self) -> x, y", "unpack(self) -> x, y, z",
                                    "unpack(self) -> x, y, z, w"};
    api.reads(signatures[size - 2], "The components.",
              [](Engine&, T v) { return std::tuple_cat(floats_of(v)); });
    declare_showing<T>(api);
}

template <Operator which, class V>
[[nodiscard]] V apply(V a, V b) {
    if constexpr (which == Operator::Add) return a + b;
    if constexpr (which == Operator::Subtract) return a - b;
    if constexpr (which == Operator::Multiply) return a * b;
    for (const float part : floats_of(b))
        if (part == 0) fail("division by zero");
    return a / b;
}

template <Operator which, class V>
void declare_arithmetic(auto& api) {
    api.template operation<which>(
        "It takes two vectors of one size, or a vector and a number.",
        [](Engine&, V a, V b) { return apply<which>(a, b); },
        [](Engine&, V a, float b) { return apply<which>(a, V(b)); },
        [](Engine&, float a, V b) { return apply<which>(V(a), b); });
}

/// What vectors of all sizes have.
template <class V>
void declare_vector(auto& api) {
    using algebra::unit, algebra::wide;
    api.template methods_of<V>();
    declare_components<V>(api);
    declare_arithmetic<Operator::Add, V>(api);
    declare_arithmetic<Operator::Subtract, V>(api);
    declare_arithmetic<Operator::Multiply, V>(api);
    declare_arithmetic<Operator::Divide, V>(api);
    api.template operation<Operator::Negate>("", [](Engine&, V v) { return -v; });
    api.template operation<Operator::Equal>("", [](Engine&, V a, V b) { return a == b; });

    api.reads("length(self) -> length", "How long it is.", [](Engine&, V v) { return glm::length(wide(v)); });
    api.reads("length_squared(self) -> square", "Its length times itself.",
              [](Engine&, V v) { return glm::dot(wide(v), wide(v)); });
    api.reads("normalize(self) -> direction", "The same direction with length 1. Zero stays zero.",
              [](Engine&, V v) { return V(unit(wide(v))); });
    api.reads("dot(self, other) -> product", "The dot product.",
              [](Engine&, V a, V b) { return glm::dot(wide(a), wide(b)); });
    api.reads("distance(self, other) -> distance", "How far it is to another point.",
              [](Engine&, V a, V b) { return glm::distance(wide(a), wide(b)); });
    api.reads("lerp(self, other, t) -> between",
              "This at 0, `other` at 1, and along their line at any other `t`.",
              [](Engine&, V a, V b, float t) { return V(glm::mix(wide(a), wide(b), double{t})); });
    api.reads("min(self, other) -> least", "The lesser of each pair of components.",
              [](Engine&, V a, V b) { return glm::min(a, b); });
    api.reads("max(self, other) -> greatest", "The greater of each pair of components.",
              [](Engine&, V a, V b) { return glm::max(a, b); });
    api.reads("abs(self) -> positive", "Each component without its sign.",
              [](Engine&, V v) { return glm::abs(v); });
    api.reads("floor(self) -> whole", "Each component rounded down.",
              [](Engine&, V v) { return glm::floor(v); });
    api.reads("reflect(self, normal) -> bounced",
              "Bounced off a surface, whose `normal` may have any length.",
              [](Engine&, V v, V normal) { return V(glm::reflect(wide(v), unit(wide(normal)))); });
}

void declare_vectors(auto& api) {
    using algebra::wide, glm::vec2, glm::vec3, glm::vec4;
    declare_vector<vec2>(api);
    api.reads("cross(self, other) -> product",
              "The z of the cross product: positive if `other` lies towards y from x.",
              [](Engine&, vec2 a, vec2 b) { return wide(a).x * b.y - wide(a).y * b.x; });
    api.reads("angle(self) -> angle", "Its direction from -pi to pi, from x towards y. That of zero is 0.",
              [](Engine&, vec2 v) { return std::atan2(v.y + 0.0, v.x + 0.0); }); // adding turns -0 into 0
    api.reads("rotate(self, angle) -> turned", "Turned from x towards y, as `gfx.rotate` turns.",
              [](Engine&, vec2 v, double angle) {
                  const double sine = std::sin(angle), cosine = std::cos(angle);
                  return vec2(v.x * cosine - v.y * sine, v.x * sine + v.y * cosine);
              });

    declare_vector<vec3>(api);
    api.reads("cross(self, other) -> product", "The cross product: x crossed with y is z.",
              [](Engine&, vec3 a, vec3 b) { return glm::cross(a, b); });

    declare_vector<vec4>(api);
    api.property("xyz", "The first three.", [](Engine&, vec4 v) { return vec3(v); });
}

void declare_quat(auto& api) {
    using glm::quat, glm::vec3;
    api.template methods_of<quat>();
    declare_components<quat>(api);
    // An editor takes a plain list for the first form's operand, so the vector's comes first.
    api.template operation<Operator::Multiply>(
        "It takes two Quats, or a Quat and then a Vec3.",
        [](Engine&, quat rotation, vec3 v) { return rotation * v; },
        [](Engine&, quat a, quat b) { return glm::normalize(a * b); }); // or a long chain would drift
    api.template operation<Operator::Equal>("", [](Engine&, quat a, quat b) { return a == b || a == -b; });

    api.reads("inverse(self) -> rotation", "The rotation that undoes it.",
              [](Engine&, quat rotation) { return glm::conjugate(rotation); });
    api.reads("slerp(self, other, t) -> between",
              "This at 0 and `other` at 1, turning steadily the shorter way round.",
              [](Engine&, quat a, quat b, float t) { return algebra::slerp(a, b, t); });
    api.reads("angle_to(self, other) -> angle", "How far it is to turn to another, from 0 to pi.",
              [](Engine&, quat a, quat b) {
                  return std::get<double>(algebra::to_axis_angle(b * glm::conjugate(a)));
              });
    api.reads("to_euler(self) -> pitch, yaw, roll",
              "The angles that `euler` would make it from, with the pitch within a quarter turn.",
              [](Engine&, quat rotation) { return algebra::to_euler(rotation); });
    api.reads("to_axis_angle(self) -> axis, angle",
              "What it turns about, and how far, from 0 to pi. With no turn, the axis is y.",
              [](Engine&, quat rotation) { return algebra::to_axis_angle(rotation); });
}

/// From a script's row or column to glm's.
[[nodiscard]] inline int matrix_index(std::string_view name, int position) {
    if (position < 1 || position > 4) fail("{} must be from 1 to 4, not {}", name, position);
    return position - 1;
}

void declare_mat4(auto& api) {
    using glm::mat4, glm::vec3, glm::vec4;
    api.template methods_of<mat4>();
    declare_showing<mat4>(api);
    api.template operation<Operator::Multiply>(
        "It takes two Mat4s, or a Mat4 and then a Vec4. For a Vec3, use transform_point or "
        "transform_direction.",
        [](Engine&, const mat4& m, vec4 v) { return m * v; },
        [](Engine&, const mat4& a, const mat4& b) { return a * b; });
    api.template operation<Operator::Equal>("", [](Engine&, const mat4& a, const mat4& b) { return a == b; });

    api.reads("get(self, row, column) -> element",
              "One element, counting from 1. A translation is in column 4.",
              [](Engine&, const mat4& m, int row, int column) {
                  return m[matrix_index("column", column)][matrix_index("row", row)];
              });
    api.reads("column(self, column) -> column", "One column, counting from 1.",
              [](Engine&, const mat4& m, int column) { return m[matrix_index("column", column)]; });
    api.reads("to_list(self) -> elements", "All 16 elements, by columns.", [](Engine&, const mat4& m) {
        const auto floats = floats_of(m);
        return std::vector(floats.begin(), floats.end());
    });
    api.reads("inverse(self) -> matrix", "The matrix that undoes it. It is an error if there is none.",
              [](Engine&, const mat4& m) { return algebra::inverse(m); });
    api.reads("transpose(self) -> matrix", "With rows for columns.",
              [](Engine&, const mat4& m) { return glm::transpose(m); });
    api.reads("determinant(self) -> determinant", "How it scales volumes: negative if it mirrors them.",
              [](Engine&, const mat4& m) { return glm::determinant(glm::dmat4(m)); });
    api.reads("transform_point(self, point) -> point", "Where it puts a point, after dividing by w.",
              [](Engine&, const mat4& m, vec3 point) { return algebra::transform_point(m, point); });
    api.reads("transform_direction(self, direction) -> direction",
              "A direction turned and scaled, but not moved.",
              [](Engine&, const mat4& m, vec3 direction) { return glm::mat3(m) * direction; });
    api.reads("decompose(self) -> position, rotation, scale",
              "What `compose` would make it from. Shear is lost, and a mirror image has a negative x scale.",
              [](Engine&, const mat4& m) { return algebra::decompose(m); });
}

} // namespace molt::api
