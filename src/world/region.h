#pragma once

#include "core/geometry.h"

namespace molt::world {

/// An upright rectangle of the world, from its top left.
struct Region {
    double x = 0, y = 0, width = 0, height = 0;

    /// Its edges count as inside.
    [[nodiscard]] bool contains(Point p) const {
        return p.x >= x && p.x <= x + width && p.y >= y && p.y <= y + height;
    }
};

} // namespace molt::world
