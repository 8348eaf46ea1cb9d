#pragma once

#include <cmath>
#include <cstddef>

namespace molt::world {

/// How many whole frames have gone by. A sum of steps falls a little short, which mustn't cost a whole step.
[[nodiscard]] inline double frames_passed(double seconds, double rate) {
    return std::floor(seconds * rate + 1e-6);
}

/// From 0, of `count` frames that repeat.
[[nodiscard]] inline std::size_t looped_frame(double seconds, double rate, std::size_t count) {
    return static_cast<std::size_t>(std::fmod(frames_passed(seconds, rate), static_cast<double>(count)));
}

} // namespace molt::world
