#pragma once

// Laying pixels with straight alpha over others, from `target` on, with RGSS's rounding.

#include "core/color.h"

#include <span>

namespace molt::rgss {

/// `source` must not overlap the target. Opacity is from 0 to 255.
void blend_row(Color* target, std::span<const Color> source, int opacity);

/// Lays `color` down as far as `ink` covers each pixel. A pixel with no ink stays just as it is.
void blend_ink(Color* target, std::span<const std::uint8_t> ink, Color color);

} // namespace molt::rgss
