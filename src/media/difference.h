#pragma once

#include "media/pixels.h"

#include <algorithm>
#include <cstdlib>

namespace molt {

/// The largest difference in red, green or blue.
[[nodiscard]] inline int levels_apart(Color a, Color b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

} // namespace molt
