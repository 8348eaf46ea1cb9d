#pragma once

#include "core/geometry.h"

#include <cmath>

namespace molt {

/// The identity if it has none.
[[nodiscard]] inline Affine inverse_of(const Affine& forward) {
    const auto [across, down, origin] = forward;
    const float area = cross(across, down);
    if (!std::isnormal(area)) return {};
    return Affine{Vec2{down.y, -across.y} * (1 / area), Vec2{-down.x, across.x} * (1 / area)} *
           Affine::translation(origin * -1);
}

} // namespace molt
