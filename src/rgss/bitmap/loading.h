#pragma once

// From a game's image files to pixels. Errors name the file.

#include "media/animation.h"
#include "rgss/files/paths.h"

namespace molt::rgss {

/// Of an animation, the first frame.
[[nodiscard]] Pixels decode_still(const Paths::File& file);
[[nodiscard]] std::vector<AnimationFrame> decode_frames(const Paths::File& file);

} // namespace molt::rgss
