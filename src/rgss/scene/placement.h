#pragma once

#include "core/geometry.h"
#include "rgss/object.h"

#include <array>

namespace molt::rgss {

/// The scripts' Vector2, Vector3 and Vector4.
template <std::size_t size>
struct VectorValue final : Object {
    std::array<float, size> value{};
};

/// A 3D transform, in pixels with y down. It is seen straight along z, with no perspective.
struct Placement {
    /// Column after column.
    std::array<float, 16> matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

    /// Scales, turns, then moves. The quaternion has w last, and any length.
    [[nodiscard]] static Placement of(const std::array<float, 3>& position,
                                      const std::array<float, 4>& quaternion = {0, 0, 0, 1},
                                      const std::array<float, 3>& scale = {1, 1, 1});

    /// Where the plane z = 0 is seen.
    [[nodiscard]] Affine flat() const {
        return {{matrix[0], matrix[1]}, {matrix[4], matrix[5]}, {matrix[12], matrix[13]}};
    }

    /// Applies `inner` first.
    friend Placement operator*(const Placement& outer, const Placement& inner);
};

} // namespace molt::rgss
