#pragma once

#include "media/pixels.h"

#include <string_view>

namespace molt {

/// The whole picture at one moment, with what shows of the frames before it.
struct AnimationFrame {
    Pixels pixels;
    int milliseconds = 0;
};

/// In all the frames of one animation together.
inline constexpr std::size_t max_animation_pixels = 1 << 28;

/// Every frame of a GIF or a WebP, and at least one. Any other image is one frame that takes no time. Throws
/// as `decode_image` does.
[[nodiscard]] std::vector<AnimationFrame> decode_animation(std::string_view bytes);

} // namespace molt
