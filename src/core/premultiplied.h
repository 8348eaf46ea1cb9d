#pragma once

#include "core/color.h"

#include <algorithm>

namespace molt {

/// A premultiplied colour, with straight alpha.
[[nodiscard]] inline Color straightened(Color color) {
    if (color.a == 255) return color;
    if (color.a == 0) return transparent;
    const auto scale = [&](std::uint8_t channel) {
        return static_cast<std::uint8_t>(std::min((channel * 255 + color.a / 2) / color.a, 255));
    };
    return {scale(color.r), scale(color.g), scale(color.b), color.a};
}

} // namespace molt
