#pragma once

#include <array>

namespace molt::rgss {

/// A corner of a triangle. A game's vertex stage finds the three at the locations 0, 1 and 2.
struct Vertex {
    std::array<float, 4> position{0, 0, 0, 1}; ///< In pixels.
    std::array<float, 2> uv{};
    std::array<float, 4> color{1, 1, 1, 1}; ///< With straight alpha.
};

} // namespace molt::rgss
