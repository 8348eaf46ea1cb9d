#pragma once

// RGSS's changes to a whole image. Each returns the area that it may have changed.

#include "media/pixels.h"

namespace molt::rgss {

PixelRect turn_hue(Pixels& pixels, int degrees);
/// Each pixel becomes the mean of nine.
PixelRect blur(Pixels& pixels);
/// The mean of `copies` copies, up to 100, that are spread over a turn of `degrees` about the centre.
PixelRect blur_radially(Pixels& pixels, int degrees, int copies);

} // namespace molt::rgss
