#pragma once

#include "gpu/device.h"
#include "media/pixels.h"

#include <span>

namespace molt::gpu {

/// An RGBA8 texture that can be sampled, drawn to, written and read. It starts transparent.
class Texture {
public:
    Texture(Device& device, Size size);

    [[nodiscard]] Size size() const { return size_; }

    /// Replaces `area` with tightly packed `pixels`, ahead of the next commands submitted.
    void write(PixelRect area, std::span<const Color> pixels);

    /// The texels as they are, once the GPU has caught up.
    [[nodiscard]] Pixels read() const;

    [[nodiscard]] WGPUTextureViewImpl* view() const { return view_.get(); }
    [[nodiscard]] WGPUBindGroupImpl* binding(Filter filter);

private:
    Device& device_;
    Size size_;
    Owned<WGPUTextureImpl> texture_;
    Owned<WGPUTextureViewImpl> view_;
    std::array<Owned<WGPUBindGroupImpl>, 2> bindings_;
};

} // namespace molt::gpu
