#pragma once

#include "world/collision/field.h"

// Whether two things met in a step. A trigger must overlap the other, at any moment. Two solids need only
// rest against each other, at the step's end. The touches that come back name no pieces.

namespace molt::world::collision {

/// A piece, and where it turned between `from` and `at`.
struct Way {
    const Piece& piece;
    std::span<const Point> turns;
};

[[nodiscard]] std::optional<Touch> touch(const Way& a, const Way& b);
[[nodiscard]] std::optional<Touch> touch(const Piece& piece, const TileGrid& grid);

} // namespace molt::world::collision
