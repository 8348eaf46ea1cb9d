#pragma once

#include "core/function_ref.h"
#include "media/pixels.h"

#include <string_view>

namespace molt {

/// Decodes a PNG as old programs did: wrong checksums, and whatever follows the pixels, don't matter. It may
/// be over `max_image_side`, so `measure` must throw for a size that the caller won't take.
[[nodiscard]] Pixels decode_png_leniently(std::string_view bytes,
                                          FunctionRef<Size(std::int64_t width, std::int64_t height)> measure);

} // namespace molt
