#pragma once

#include "media/pixels.h"

#include <string_view>

namespace molt {

/// Turns and mirrors a photo as the Orientation tag of `exif` asks. `exif` starts at its TIFF header.
/// If it is damaged or has no such tag, the pixels stay as they are.
[[nodiscard]] Pixels apply_exif_orientation(Pixels pixels, std::string_view exif);

} // namespace molt
