#pragma once

#include "gpu/device.h"
#include "gpu/formats.h"
#include "media/pixels.h"

#include <map>
#include <span>

namespace molt::gpu {

/// A texture that can be sampled, drawn to, written and read; if multisampled, only drawn to. It starts as
/// zeros.
class Texture {
public:
    static constexpr int all_mips = -1;

    Texture(Device& device, const TextureShape& shape);

    [[nodiscard]] const TextureShape& shape() const { return shape_; }
    [[nodiscard]] Size size() const { return shape_.size; }
    [[nodiscard]] std::uint64_t id() const { return id_; }

    /// Replaces `area` of every layer with tightly packed texels, ahead of the next commands submitted.
    void write(PixelRect area, std::span<const std::byte> texels);

    /// The texels of an RGBA8 texture as they are, once the GPU has caught up.
    [[nodiscard]] Pixels read() const;

    [[nodiscard]] WGPUTextureImpl* handle() const { return texture_.get(); }
    /// For drawing onto.
    [[nodiscard]] WGPUTextureViewImpl* attachment(int layer = 0, int mip = 0);
    /// For a shader: all its layers, and of depth and stencil the first.
    [[nodiscard]] WGPUTextureViewImpl* view(int mip = all_mips);
    /// For `Device::texture_layout`.
    [[nodiscard]] WGPUBindGroupImpl* binding(Filter filter);

private:
    Device& device_;
    TextureShape shape_;
    std::uint64_t id_;
    Owned<WGPUTextureImpl> texture_;
    std::map<std::pair<int, int>, Owned<WGPUTextureViewImpl>> attachments_;
    std::map<int, Owned<WGPUTextureViewImpl>> views_;
    std::array<Owned<WGPUBindGroupImpl>, 2> bindings_;
};

} // namespace molt::gpu
