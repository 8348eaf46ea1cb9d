#pragma once

// The sums behind molt.math. Where glm would give NaN, these throw or choose a sensible result. They work in
// doubles, in which no float's square overflows or vanishes.

#include "core/math.h"

#include <tuple>

namespace molt::algebra {

inline constexpr glm::quat no_rotation{1, 0, 0, 0};
inline constexpr glm::vec3 world_up{0, 1, 0};

template <glm::length_t size>
[[nodiscard]] glm::vec<size, double> wide(glm::vec<size, float> v) {
    return v;
}

/// Zero stays zero.
template <glm::length_t size>
[[nodiscard]] glm::vec<size, double> unit(glm::vec<size, double> v) {
    const double length = glm::length(v);
    return length > 0 ? v / length : v;
}

[[nodiscard]] glm::quat axis_angle(glm::vec3 axis, double angle);
/// Rolls about z, then pitches about x, then yaws about y.
[[nodiscard]] glm::quat from_euler(double pitch, double yaw, double roll);
[[nodiscard]] glm::quat rotation_between(glm::vec3 from, glm::vec3 to);
/// Turns -z to `direction`, and y towards `up`; or if those are parallel, as pitching alone would.
[[nodiscard]] glm::quat look_rotation(glm::vec3 direction, glm::vec3 up);

/// The pitch, yaw and roll. The roll is 0 when the pitch is straight up or down.
[[nodiscard]] std::tuple<double, double, double> to_euler(glm::quat rotation);
/// The angle is from 0 to pi.
[[nodiscard]] std::tuple<glm::vec3, double> to_axis_angle(glm::quat rotation);
/// The shorter way round.
[[nodiscard]] glm::quat slerp(glm::quat from, glm::quat to, double t);

[[nodiscard]] glm::mat4 compose(glm::vec3 position, glm::quat rotation, glm::vec3 scale);
/// Shear is lost, and a mirror image has a negative x scale.
[[nodiscard]] std::tuple<glm::vec3, glm::quat, glm::vec3> decompose(const glm::mat4& matrix);
[[nodiscard]] glm::mat4 inverse(const glm::mat4& matrix);
[[nodiscard]] glm::vec3 transform_point(const glm::mat4& matrix, glm::vec3 point);

[[nodiscard]] glm::mat4 look_at(glm::vec3 eye, glm::vec3 target, glm::vec3 up);
[[nodiscard]] glm::mat4 perspective(float fov, float aspect, float z_near, float z_far);
[[nodiscard]] glm::mat4 orthographic(float left, float right, float bottom, float top, float z_near,
                                     float z_far);

} // namespace molt::algebra
