#pragma once

#include "api/vectors.h"

#include <algorithm>
#include <optional>
#include <variant>

namespace molt::api {

/// A vector, or one number for all its components.
template <class V>
using NumberOr = std::variant<float, V>;

template <class V>
[[nodiscard]] V spread(const NumberOr<V>& value) {
    return std::visit([](auto held) { return V(held); }, value);
}

/// What vec2, vec3 and vec4 make of their arguments.
template <class V>
[[nodiscard]] V make_vector(const std::optional<NumberOr<V>>& x, auto... rest) {
    if (x && std::holds_alternative<float>(*x) && (rest && ...)) return V(std::get<float>(*x), *rest...);
    if ((rest || ...)) fail("give all {} components, or one number for them all, or one list", V::length());
    return x ? spread(*x) : V(0);
}

void declare_constructors(auto& api) {
    using glm::vec2, glm::vec3, glm::vec4, std::optional;
    using Part = optional<float>;
    api.reads("vec2(x, y) -> vector", "From its components, one number for both, or a list. Zero by default.",
              [](Engine&, optional<NumberOr<vec2>> x, Part y) { return make_vector<vec2>(x, y); });
    api.reads("vec3(x, y, z) -> vector",
              "From its components, one number for all, or a list. Zero by default.",
              [](Engine&, optional<NumberOr<vec3>> x, Part y, Part z) { return make_vector<vec3>(x, y, z); });
    api.reads("vec4(x, y, z, w) -> vector",
              "From its components, one number for all, a list, or a Vec3 and w. Zero by default.",
              [](Engine&, optional<std::variant<float, vec4, vec3>> x, Part y, Part z, Part w) {
                  if (!x) return make_vector<vec4>({}, y, z, w);
                  if (const float* number = std::get_if<float>(&*x))
                      return make_vector<vec4>(*number, y, z, w);
                  if (const vec4* whole = std::get_if<vec4>(&*x)) return make_vector<vec4>(*whole, y, z, w);
                  if (!y || z || w) fail("after a Vec3 comes one number, w");
                  return vec4(std::get<vec3>(*x), *y);
              });
    api.reads("quat(x, y, z, w) -> rotation",
              "From its components or a list of them, brought to length 1. By default, no turn.",
              [](Engine&, optional<NumberOr<glm::quat>> x, Part y, Part z, Part w) {
                  const float* number = x ? std::get_if<float>(&*x) : nullptr;
                  if (!number && !y && !z && !w) return x ? std::get<glm::quat>(*x) : algebra::no_rotation;
                  if (!number || !y || !z || !w)
                      fail("give all 4 components; for angles, use euler or axis_angle");
                  const vec4 parts(algebra::unit(glm::dvec4(*number, *y, *z, *w)));
                  if (parts == vec4(0)) fail("a rotation can't be all zeros; quat() doesn't turn");
                  return glm::quat::wxyz(parts.w, parts.x, parts.y, parts.z);
              });
    api.reads("mat4(elements) -> matrix", "From a list of 16 numbers, by columns. By default, the identity.",
              [](Engine&, const optional<glm::mat4>& elements) { return elements.value_or(glm::mat4(1)); });
}

void declare_builders(auto& api) {
    using algebra::no_rotation, algebra::world_up, glm::vec3, std::optional;
    api.reads("axis_angle(axis, angle) -> rotation",
              "A turn about an axis of any length, anticlockwise as seen from its tip.",
              [](Engine&, vec3 axis, double angle) { return algebra::axis_angle(axis, angle); });
    api.reads("euler(pitch, yaw, roll) -> rotation",
              "Rolls about z, then pitches about x, then yaws about y. `roll` defaults to 0.",
              [](Engine&, double pitch, double yaw, optional<double> roll) {
                  return algebra::from_euler(pitch, yaw, roll.value_or(0));
              });
    api.reads("rotation_between(from, to) -> rotation", "The least turn that takes one direction to another.",
              [](Engine&, vec3 from, vec3 to) { return algebra::rotation_between(from, to); });
    api.reads("look_rotation(direction, up) -> rotation",
              "Turns forward, which is -z, to `direction`, with the top towards `up` (y by default).",
              [](Engine&, vec3 direction, optional<vec3> up) {
                  return algebra::look_rotation(direction, up.value_or(world_up));
              });

    api.reads("translation(offset) -> matrix", "A matrix that moves.",
              [](Engine&, vec3 offset) { return algebra::compose(offset, no_rotation, vec3(1)); });
    api.reads("rotation(rotation) -> matrix", "A matrix that turns about the origin.",
              [](Engine&, glm::quat rotation) { return glm::mat4_cast(rotation); });
    api.reads(
        "scaling(scale) -> matrix", "A matrix that scales about the origin.",
        [](Engine&, NumberOr<vec3> scale) { return algebra::compose(vec3(0), no_rotation, spread(scale)); });
    api.reads("compose(position, rotation, scale) -> matrix", "A matrix that scales, then turns, then moves.",
              [](Engine&, vec3 position, optional<glm::quat> rotation, optional<NumberOr<vec3>> scale) {
                  return algebra::compose(position, rotation.value_or(no_rotation),
                                          spread(scale.value_or(1.0f)));
              });
    api.reads("look_at(eye, target, up) -> matrix",
              "The view matrix of a camera at `eye` that faces `target`. `up` is y by default.",
              [](Engine&, vec3 eye, vec3 target, optional<vec3> up) {
                  return algebra::look_at(eye, target, up.value_or(world_up));
              });
    api.reads(
        "perspective(fov, aspect, near, far) -> matrix",
        "A projection with depth from 0 to 1. `fov` is the angle from bottom to top, and `aspect` is width "
        "over height.",
        [](Engine&, float fov, float aspect, float z_near, float z_far) {
            return algebra::perspective(fov, aspect, z_near, z_far);
        });
    api.reads("orthographic(left, right, bottom, top, near, far) -> matrix",
              "A projection of a box, with depth from 0 to 1.",
              [](Engine&, float left, float right, float bottom, float top, float z_near, float z_far) {
                  return algebra::orthographic(left, right, bottom, top, z_near, z_far);
              });
}

void declare_scalars(auto& api) {
    api.reads("lerp(from, to, t) -> between",
              "`from` at 0, `to` at 1, and along their line at any other `t`.",
              [](Engine&, double from, double to, double t) {
                  const double between = std::lerp(from, to, t);
                  if (!std::isfinite(between)) fail("the result is too large for a number");
                  return between;
              });
    api.reads("clamp(value, low, high) -> value",
              "The nearest number from `low` to `high`; an integer if it is whole.",
              [](Engine&, double value, double low, double high) -> std::variant<double, std::int64_t> {
                  if (low > high) fail("low ({}) is more than high ({})", low, high);
                  const double nearest = std::clamp(value, low, high);
                  if (nearest != std::floor(nearest) || std::abs(nearest) > 0x1p53) return nearest;
                  return static_cast<std::int64_t>(nearest);
              });
    api.reads(
        "smoothstep(from, to, value) -> eased",
        "0 with `value` at `from` and 1 at `to`, easing between. If those are equal, a step up to 1 there.",
        [](Engine&, double from, double to, double value) {
            const double span = to / 2 - from / 2; // halves, so that no difference overflows
            if (span == 0) return value < from ? 0.0 : 1.0;
            return glm::smoothstep(0.0, 1.0, (value / 2 - from / 2) / span);
        });
}

void declare_math(auto& api) {
    api.module("math",
               "Vectors, rotations and matrices: right-handed, with y up and angles in radians. Wherever "
               "one is wanted, a list of its numbers will do.");
    declare_constructors(api);
    declare_builders(api);
    declare_scalars(api);
    declare_vectors(api);
    declare_quat(api);
    declare_mat4(api);
}

} // namespace molt::api
