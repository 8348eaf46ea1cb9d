#pragma once

#include "draw/dirty_areas.h"
#include "gpu/formats.h"
#include "media/pixels.h"

#include <memory>

namespace molt {

namespace gpu {
class Device;
class Texture;
} // namespace gpu

/// Pixels to draw from or onto. They reach the GPU only when a frame is rendered, so a game can load
/// and make images before there is a device.
class Sheet {
public:
    explicit Sheet(Pixels pixels);
    /// A transparent sheet to draw onto, whose pixels live on the GPU alone.
    explicit Sheet(Size size);
    /// A texture of any kind, whose texels mean what its shaders make of them. `texels` fill the first level
    /// of each layer, and go to the GPU as they are; without them it starts as zeros.
    explicit Sheet(const gpu::TextureShape& shape, std::string texels = {});
    ~Sheet();

    [[nodiscard]] const gpu::TextureShape& shape() const { return shape_; }
    [[nodiscard]] Size size() const { return shape_.size; }
    /// Whether 2D drawing can read it, or land on it.
    [[nodiscard]] bool is_picture() const {
        return shape_.dimension == gpu::Dimension::Flat && shape_.samples == 1 &&
               info(shape_.format).smooth();
    }
    /// Whether it was made for 2D drawing, whose texels are premultiplied.
    [[nodiscard]] bool is_premultiplied() const { return premultiplied_; }
    [[nodiscard]] bool is_target() const { return pixels_.data.empty(); }
    /// Whether it still has the pixels that it was made from.
    [[nodiscard]] bool is_untouched() const { return !is_target() && !pasted_; }
    [[nodiscard]] const Pixels& pixels() const { return pixels_; }

    /// Copies `source` in with its top left at `x`, `y`. It must fit.
    void paste(const Pixels& source, int x, int y);

    /// The texture, brought up to date. Pixels are premultiplied, so that filtering leaves no dark fringes.
    [[nodiscard]] gpu::Texture& texture(gpu::Device& device);

    /// What a script asked for, beyond the shape.
    struct Recipe {
        float screen_scale = 0; ///< Above 0, its size follows the screen's.
        bool mipmaps = false;
        int samples = 1;           ///< Of the passes onto it.
        std::uint64_t content = 0; ///< A hash of its first texels.

        friend bool operator==(const Recipe&, const Recipe&) = default;
    } recipe;
    /// How 2D drawing's units land on its pixels.
    Affine units;

private:
    gpu::TextureShape shape_;
    bool premultiplied_ = true, pasted_ = false;
    Pixels pixels_;
    std::string texels_; ///< Until they are uploaded.
    DirtyAreas dirty_;   ///< What the texture lacks.
    std::unique_ptr<gpu::Texture> texture_;
};

[[nodiscard]] Color premultiplied(Color color);

} // namespace molt
