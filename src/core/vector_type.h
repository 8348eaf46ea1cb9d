#pragma once

// What the script binders know of vectors, quaternions and matrices, without having to include glm.

#include <array>
#include <span>
#include <string>

namespace molt {

/// A value class that is nothing but `size` floats.
struct VectorType {
    std::string_view name, maker, doc;
    std::size_t size = 0;

    /// The call that makes one, such as "vec2(1, 0.5)".
    [[nodiscard]] std::string show(std::span<const float> floats) const;
};

inline constexpr std::array<VectorType, 5> vector_types{{
    {"Vec2", "vec2", "Two numbers. It never changes; operators and methods make new ones.", 2},
    {"Vec3", "vec3", "Three numbers. It never changes; operators and methods make new ones.", 3},
    {"Vec4", "vec4", "Four numbers. It never changes; operators and methods make new ones.", 4},
    {"Quat", "quat", "A rotation, as a quaternion of length 1. It never changes.", 4},
    {"Mat4", "mat4", "A 4 by 4 matrix, stored by columns, that multiplies column vectors. It never changes.",
     16},
}};

inline constexpr const VectorType* quat_type = &vector_types[3];

/// Specialised in core/math.h, with a `type` that points into `vector_types`.
template <class T>
struct Vector;

template <class T>
concept IsVector = requires { Vector<T>::type; };

} // namespace molt
