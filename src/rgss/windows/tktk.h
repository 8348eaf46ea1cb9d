#pragma once

// The work on pixels of tktk_bitmap.dll, which many games ship for their lighting and their saves' pictures.
// What draws returns the area that it may have changed.

#include "media/pixels.h"

#include <string>

namespace molt::rgss::tktk {

/// By the library's numbers.
enum class Blend { Add = 1, Subtract, Multiply };

/// `Multiply` works on alpha too, since games cut holes in darkness with lights that are clear in the middle.
/// The others leave it. The source may be the target.
PixelRect blend(Pixels& target, int x, int y, const Pixels& source, PixelRect from, Blend how, int opacity);
PixelRect invert(Pixels& pixels);

/// As Windows keeps a bitmap: blue, green, red and alpha, from the bottom row up.
[[nodiscard]] std::string to_bytes(const Pixels& pixels);
/// Takes as many whole pixels as there are, and as fit.
PixelRect from_bytes(Pixels& pixels, std::string_view bytes);

} // namespace molt::rgss::tktk
