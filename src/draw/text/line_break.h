#pragma once

#include "draw/text/cluster.h"

#include <cmath>
#include <span>

namespace molt {

struct LineBreak {
    std::size_t shown = 0; ///< How many clusters the line shows.
    std::size_t taken = 0; ///< Those, and the spaces that hang off its end.
    float width = 0;       ///< In game units.
};

/// How far `cluster` moves a pen that is `pen` ems along its line.
[[nodiscard]] inline double advance_from(double pen, const Cluster& cluster) {
    if (cluster.character != '\t') return cluster.advance;
    // A pen that rounding left just short of a stop counts as on it.
    return (std::floor(pen / cluster.advance + 1e-6) + 1) * cluster.advance - pen;
}

/// Fills a line from the start of `clusters`, taking at least one if there are any. `size` and `wrap`
/// are as in `TextStyle`.
[[nodiscard]] LineBreak break_line(std::span<const Cluster> clusters, float size, float wrap);

} // namespace molt
