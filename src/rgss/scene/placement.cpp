#include "rgss/scene/placement.h"

#include "core/math.h"

#include <bit>

namespace molt::rgss {
namespace {

Placement from(const glm::mat4& matrix) {
    return {std::bit_cast<std::array<float, 16>>(matrix)};
}

} // namespace

Placement Placement::of(const std::array<float, 3>& position, const std::array<float, 4>& quaternion,
                        const std::array<float, 3>& scale) {
    const auto [x, y, z, w] = quaternion;
    const glm::mat4 moved = glm::translate(glm::mat4(1), std::bit_cast<glm::vec3>(position));
    return from(glm::scale(moved * glm::mat4_cast(glm::normalize(glm::quat(w, x, y, z))),
                           std::bit_cast<glm::vec3>(scale)));
}

Placement operator*(const Placement& outer, const Placement& inner) {
    return from(std::bit_cast<glm::mat4>(outer.matrix) * std::bit_cast<glm::mat4>(inner.matrix));
}

} // namespace molt::rgss
