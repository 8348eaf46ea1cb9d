#pragma once

#include <algorithm>

namespace molt {

/// The value of a stick's direction or a trigger that is `pushed` from 0 to 1. Less than 0 counts as rest.
[[nodiscard]] constexpr float past_dead_zone(float pushed) {
    // The share of an axis's travel that counts as rest. Worn sticks don't come back to 0.
    constexpr float dead_zone = 0.2f;
    return std::clamp((pushed - dead_zone) / (1 - dead_zone), 0.f, 1.f);
}

} // namespace molt
