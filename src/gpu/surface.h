#pragma once

#include "gpu/pipeline.h"
#include "gpu/texture.h"

namespace molt::gpu {

/// The window or canvas that a device's adapter was chosen for.
class Surface {
public:
    explicit Surface(Device& device);
    ~Surface();
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;

    /// Shows `picture` with its colours unchanged, whatever the swap chain's format, on black. `area` is in
    /// fractions of the window, and `size` is the window's in pixels. A frame that meets a resize is dropped.
    void present(Texture& picture, Rect area, Size size);

private:
    // In swap_chain.cpp or browser/canvas.cpp, with the destructor.
    [[nodiscard]] static Format choose_format(const Adapter& adapter);
    void configure(Size size);
    /// Null if there is none to be had for this frame.
    [[nodiscard]] Owned<WGPUTextureImpl> next_texture(Size size);
    void show();

    Device& device_;
    WGPUSurfaceImpl* surface_;
    Format format_;
    Pipeline copy_;
    Size size_;
    bool outdated_ = false;
};

} // namespace molt::gpu
