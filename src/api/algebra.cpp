#include "api/algebra.h"

#include "core/error.h"

#include <numbers>

namespace molt::algebra {
namespace {

using glm::dvec3;

constexpr dvec3 zero{0}, x_axis{1, 0, 0}, y_axis{0, 1, 0}, z_axis{0, 0, 1};

/// The sine of an angle that is no more than the rounding of floats.
constexpr double parallel = 1e-6;

dvec3 direction_of(dvec3 v, std::string_view name) {
    if (v == zero) fail("{} is zero, so it points nowhere", name);
    return unit(v);
}

/// At right angles to the unit vector `v`, and as near to `wanted` as that allows; else to `otherwise`.
dvec3 perpendicular(dvec3 v, dvec3 wanted, dvec3 otherwise) {
    const dvec3 rest = wanted - v * glm::dot(v, wanted);
    return unit(glm::length(rest) > parallel ? rest : otherwise - v * glm::dot(v, otherwise));
}

/// The axes x, y and z of something whose z is the unit vector `back`.
glm::dmat3 axes(dvec3 back, dvec3 up) {
    const dvec3 sideways = glm::cross(unit(up), back);
    const dvec3 right =
        glm::length(sideways) > parallel ? unit(sideways) : perpendicular(back, x_axis, z_axis);
    return {right, glm::cross(back, right), back};
}

glm::quat narrow(glm::dquat rotation) {
    return glm::quat(glm::normalize(rotation));
}

} // namespace

glm::quat axis_angle(glm::vec3 axis, double angle) {
    return narrow(glm::angleAxis(angle, direction_of(axis, "the axis")));
}

glm::quat from_euler(double pitch, double yaw, double roll) {
    return narrow(glm::angleAxis(yaw, y_axis) * glm::angleAxis(pitch, x_axis) * glm::angleAxis(roll, z_axis));
}

glm::quat rotation_between(glm::vec3 from, glm::vec3 to) {
    const dvec3 a = direction_of(from, "`from`"), b = direction_of(to, "`to`");
    if (glm::length(a + b) < parallel) return narrow({0, perpendicular(a, y_axis, x_axis)});
    const dvec3 halfway = unit(a + b);
    return narrow({glm::dot(a, halfway), glm::cross(a, halfway)});
}

glm::quat look_rotation(glm::vec3 direction, glm::vec3 up) {
    return narrow(glm::quat_cast(axes(-direction_of(direction, "the direction"), direction_of(up, "up"))));
}

std::tuple<double, double, double> to_euler(glm::quat rotation) {
    const glm::dmat3 m = glm::mat3_cast(glm::normalize(glm::dquat(rotation)));
    const double level = std::hypot(m[2].x, m[2].z);
    // Adding 0 turns -0 into 0, which prints better.
    const auto angle = [](double sine, double cosine) { return std::atan2(sine + 0.0, cosine); };
    const double pitch = angle(-m[2].y, level);
    if (level < parallel) return {pitch, angle(-m[0].z, m[0].x), 0};
    return {pitch, angle(m[2].x, m[2].z), angle(m[0].y, m[1].y)};
}

std::tuple<glm::vec3, double> to_axis_angle(glm::quat rotation) {
    if (rotation.w < 0) rotation = -rotation;
    const dvec3 axis(rotation.x, rotation.y, rotation.z);
    return {axis == zero ? y_axis : unit(axis), 2 * std::atan2(glm::length(axis), rotation.w)};
}

glm::quat slerp(glm::quat from, glm::quat to, double t) {
    const auto [axis, angle] = to_axis_angle(to * glm::conjugate(from));
    return narrow(glm::angleAxis(angle * t, wide(axis)) * glm::dquat(from));
}

glm::mat4 compose(glm::vec3 position, glm::quat rotation, glm::vec3 scale) {
    glm::mat4 matrix = glm::mat4_cast(rotation);
    for (int i = 0; i < 3; ++i) matrix[i] *= scale[i];
    matrix[3] = {position, 1};
    return matrix;
}

std::tuple<glm::vec3, glm::quat, glm::vec3> decompose(const glm::mat4& matrix) {
    constexpr float rounding = 1e-4f;
    if (glm::distance(glm::transpose(matrix)[3], glm::vec4(0, 0, 0, 1)) > rounding)
        fail("the matrix has a projection in it, so no position, rotation and scale make it");
    glm::dmat3 m{glm::dmat4(matrix)};
    dvec3 scale(glm::length(m[0]), glm::length(m[1]), glm::length(m[2]));
    if (glm::determinant(m) < 0) {
        scale.x = -scale.x;
        m[0] = -m[0];
    }
    // An axis that is scaled to nothing is worked out from the others.
    dvec3 back = unit(m[2] != zero ? m[2] : glm::cross(m[0], m[1]));
    if (back == zero) back = perpendicular(unit(m[0] + m[1]), z_axis, x_axis);
    const dvec3 up = m[1] != zero ? m[1] : glm::cross(back, m[0]);
    return {matrix[3], narrow(glm::quat_cast(axes(back, up))), scale};
}

glm::mat4 inverse(const glm::mat4& matrix) {
    const glm::dmat4 exact(matrix), result = glm::inverse(exact), product = exact * result;
    // Rounding may leave a singular matrix with a tiny determinant, so the result is tried instead.
    constexpr double rounding = 1e-3;
    for (int i = 0; i < 4; ++i)
        if (!(std::abs(product[i][i] - 1) < rounding))
            fail("the matrix has no inverse: it flattens space, as a scale of 0 does");
    return result;
}

glm::vec3 transform_point(const glm::mat4& matrix, glm::vec3 point) {
    const glm::vec4 moved = matrix * glm::vec4(point, 1);
    if (moved.w == 0) fail("the point is level with the projection's eye, so it lands nowhere");
    return glm::vec3(moved) / moved.w;
}

glm::mat4 look_at(glm::vec3 eye, glm::vec3 target, glm::vec3 up) {
    if (eye == target) fail("the eye and the target are the same point, so there is no way to look");
    const glm::dmat3 turn = glm::transpose(axes(unit(wide(eye) - wide(target)), direction_of(up, "up")));
    glm::dmat4 view(turn);
    view[3] = {turn * -wide(eye), 1};
    return view;
}

glm::mat4 perspective(float fov, float aspect, float z_near, float z_far) {
    if (fov <= 0 || fov >= std::numbers::pi)
        fail("fov must be between 0 and pi radians, not {}; math.rad turns degrees into those", fov);
    if (aspect <= 0) fail("aspect must be more than 0, not {}", aspect);
    if (z_near <= 0 || z_far <= z_near)
        fail("near must be more than 0, and far more than near; they are {} and {}", z_near, z_far);
    return glm::perspective<double>(fov, aspect, z_near, z_far);
}

glm::mat4 orthographic(float left, float right, float bottom, float top, float z_near, float z_far) {
    if (left == right) fail("left and right must differ, and are both {}", left);
    if (bottom == top) fail("bottom and top must differ, and are both {}", top);
    if (z_near == z_far) fail("near and far must differ, and are both {}", z_far);
    return glm::ortho<double>(left, right, bottom, top, z_near, z_far);
}

} // namespace molt::algebra
