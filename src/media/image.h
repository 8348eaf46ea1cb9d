#pragma once

#include "media/pixels.h"

#include <memory>
#include <string>
#include <string_view>

namespace molt {

/// A drawing that can be turned into pixels at any size.
class VectorImage {
public:
    virtual ~VectorImage() = default;

    /// The whole drawing stretched to `size`, whose sides are from 1 to `max_image_side`.
    [[nodiscard]] virtual Pixels rasterize(Size size) const = 0;
};

struct DecodedImage {
    Pixels pixels;                       ///< For an SVG, the drawing at its own size.
    std::unique_ptr<VectorImage> vector; ///< Set for an SVG.
};

/// Decodes PNG, JPEG, BMP, GIF, WebP or SVG, told by content; of an animation, the first frame.
/// Throws an `Error` with the cause, to which the caller adds the file's name.
[[nodiscard]] DecodedImage decode_image(std::string_view bytes);

[[nodiscard]] std::string encode_png(const Pixels& pixels);

/// Why SVG can't be loaded, or "" if it can. This loads the SVG module.
[[nodiscard]] std::string svg_problem();

} // namespace molt
