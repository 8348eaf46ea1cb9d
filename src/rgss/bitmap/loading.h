#pragma once

// From a game's image files to pixels. Errors name the file.

#include "media/animation.h"
#include "rgss/files/paths.h"

namespace molt::rgss {

[[nodiscard]] inline std::uint64_t bytes_of(Size size) {
    return static_cast<std::uint64_t>(std::int64_t{size.width} * size.height) * sizeof(Color);
}

/// Of an animation, the first frame.
[[nodiscard]] Pixels decode_still(Runtime& runtime, const Paths::File& file);
[[nodiscard]] std::vector<AnimationFrame> decode_frames(Runtime& runtime, const Paths::File& file);

} // namespace molt::rgss
