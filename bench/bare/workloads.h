#pragma once

#include "screen.h"

#include <functional>
#include <vector>

namespace bare {

/// Does what one of the benchmarks' games does, from plain arrays.
struct Workload {
    std::vector<std::uint32_t> atlas =
        std::vector<std::uint32_t>(std::size_t{atlas_side} * atlas_side, 0xc04890c0);
    /// Steps and draws, and returns the count that the game would print.
    std::function<std::size_t(Screen&, int frame)> frame;
    int warm_up = 5; ///< Frames.
};

/// `name` is the game's folder in bench/, and `arguments` are the game's, less the number of frames.
Workload make_workload(std::string_view name, std::span<const std::string_view> arguments);

} // namespace bare
