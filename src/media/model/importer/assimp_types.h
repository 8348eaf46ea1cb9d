#pragma once

#include "media/model.h"

#include <assimp/types.h>

namespace molt::models {

[[nodiscard]] inline glm::vec3 to_glm(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

[[nodiscard]] inline glm::vec4 to_glm(const aiColor4D& c) {
    return {c.r, c.g, c.b, c.a};
}

/// assimp stores rows, and glm columns.
[[nodiscard]] inline glm::mat4 to_glm(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

} // namespace molt::models
