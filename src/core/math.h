#pragma once

// glm as all of Molt uses it: right-handed, with depth from 0 to 1. Include this before any other glm header.
// It is slow to compile, so keep it out of headers that most files see.

#define GLM_FORCE_DEPTH_ZERO_TO_ONE

#include "core/vector_type.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

static_assert(GLM_CONFIG_CLIP_CONTROL == GLM_CLIP_CONTROL_RH_ZO, "include core/math.h before glm");
// Scripts and shaders have w last, as in memory. glm::quat's constructor takes it first.
static_assert(offsetof(glm::quat, x) == 0);

namespace molt {

template <glm::length_t size>
    requires(size >= 2)
struct Vector<glm::vec<size, float>> {
    static constexpr const VectorType* type = &vector_types[size - 2];
};

template <>
struct Vector<glm::quat> {
    static constexpr const VectorType* type = quat_type;
};

template <>
struct Vector<glm::mat4> {
    static constexpr const VectorType* type = &vector_types[4];
};

} // namespace molt
