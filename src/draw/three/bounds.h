#pragma once

#include "core/math.h"

#include <limits>

namespace molt::three {

/// Three axes and an origin.
using Transform = glm::mat4x3;

[[nodiscard]] inline glm::vec3 turned(const Transform& by, glm::vec3 v) {
    return by[0] * v.x + by[1] * v.y + by[2] * v.z;
}

[[nodiscard]] inline glm::vec3 moved(const Transform& by, glm::vec3 point) {
    return turned(by, point) + by[3];
}

/// Applies `inner` first.
[[nodiscard]] inline Transform joined(const Transform& outer, const Transform& inner) {
    return {turned(outer, inner[0]), turned(outer, inner[1]), turned(outer, inner[2]),
            moved(outer, inner[3])};
}

[[nodiscard]] inline bool mirrors(const Transform& transform) {
    return glm::dot(glm::cross(transform[0], transform[1]), transform[2]) < 0;
}

struct Sphere {
    glm::vec3 centre{0};
    float radius = 0;
};

/// Aligned with the axes. It starts empty.
struct Box {
    glm::vec3 min{std::numeric_limits<float>::max()}, max{std::numeric_limits<float>::lowest()};

    [[nodiscard]] bool empty() const { return !(min.x <= max.x && min.y <= max.y && min.z <= max.z); }
    [[nodiscard]] glm::vec3 centre() const { return (min + max) * 0.5f; }
    [[nodiscard]] glm::vec3 half() const { return (max - min) * 0.5f; }

    void add(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    void add(glm::vec3 point) { add(Box{point, point}); }

    /// The box round this one once it is transformed. Neither this nor the next is for an empty box.
    [[nodiscard]] Box box_after(const Transform& by) const {
        const glm::vec3 middle = moved(by, centre()), sides = half();
        const glm::vec3 reach =
            glm::abs(by[0]) * sides.x + glm::abs(by[1]) * sides.y + glm::abs(by[2]) * sides.z;
        return {middle - reach, middle + reach};
    }

    /// Its radius doesn't change as the box turns, and allows for shear.
    [[nodiscard]] Sphere sphere_after(const Transform& by) const {
        const glm::vec3 sides = half(), x = by[0] * sides.x, y = by[1] * sides.y, z = by[2] * sides.z;
        const float shear = std::abs(glm::dot(x, y)) + std::abs(glm::dot(y, z)) + std::abs(glm::dot(z, x));
        return {moved(by, centre()), std::sqrt(glm::dot(x, x) + glm::dot(y, y) + glm::dot(z, z) + 2 * shear)};
    }
};

} // namespace molt::three
