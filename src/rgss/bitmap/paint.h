#pragma once

// Drawing on pixels as RGSS does. Rectangles may be anywhere and of any size, and each function that draws
// returns the area that it may have changed.

#include "media/pixels.h"

namespace molt::rgss {

[[nodiscard]] inline PixelRect whole(Size size) {
    return {0, 0, size.width, size.height};
}
/// The part of `area` that is inside an image of that size.
[[nodiscard]] PixelRect clipped(PixelRect area, Size size);
/// `area` must be inside.
[[nodiscard]] Pixels cropped(const Pixels& pixels, PixelRect area);

// These two replace pixels, and don't blend.
PixelRect fill(Pixels& target, PixelRect area, Color color);
PixelRect fill_gradient(Pixels& target, PixelRect area, Color first, Color last, bool vertical);

// In these two, the source may be the target, and a negative size in `from` flips it.
PixelRect blit(Pixels& target, int x, int y, const Pixels& source, PixelRect from, int opacity);
/// Takes the nearest pixel.
PixelRect stretch(Pixels& target, PixelRect to, const Pixels& source, PixelRect from, int opacity);

} // namespace molt::rgss
