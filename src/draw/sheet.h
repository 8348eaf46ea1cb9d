#pragma once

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
    ~Sheet();

    [[nodiscard]] Size size() const { return pixels_.size; }
    [[nodiscard]] bool is_target() const { return pixels_.data.empty(); }
    [[nodiscard]] const Pixels& pixels() const { return pixels_; }

    /// Copies `source` in with its top left at `x`, `y`. It must fit.
    void paste(const Pixels& source, int x, int y);

    /// The texture, brought up to date. It is premultiplied, so that filtering leaves no dark fringes.
    [[nodiscard]] gpu::Texture& texture(gpu::Device& device);

private:
    Pixels pixels_;
    int dirty_top_ = 0, dirty_bottom_ = 0; ///< The rows that the texture lacks.
    std::unique_ptr<gpu::Texture> texture_;
};

[[nodiscard]] Color premultiplied(Color color);

} // namespace molt
