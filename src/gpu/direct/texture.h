#pragma once

#include "gpu/direct/constants.h"
#include "gpu/direct/context.h"

namespace molt::gpu {
class Texture;
}

namespace molt::gpu::direct {

struct TextureDescriptor {
    std::string label;
    std::uint32_t usage = 0, dimension = 0, format = 0;
    std::uint32_t width = 1, height = 1, depth_or_array_layers = 1, mip_level_count = 1, sample_count = 1;
};

/// A part of one level of a texture, from its first layer on.
struct Region {
    std::uint32_t mip = 0, x = 0, y = 0, width = 0, height = 0, layers = 1;

    [[nodiscard]] bool empty() const { return width == 0 || height == 0 || layers == 0; }
};

class Texture : public Resource {
public:
    Texture(const SharedContext& context, TextureDescriptor descriptor);
    /// Shares one of the engine's, which is flat, of RGBA8, and fit for storage.
    Texture(const SharedContext& context, const gpu::Texture& shared);

    [[nodiscard]] const TextureDescriptor& shape() const { return shape_; }
    /// Roughly.
    [[nodiscard]] std::uint64_t bytes() const;

    /// Takes effect ahead of the next commands submitted. With 0 bytes a row, they are tightly packed.
    void write(const Region& region, std::string_view texels, std::uint32_t bytes_per_row);
    void destroy() { texture_.reset(); }
    [[nodiscard]] bool destroyed() const { return !texture_; }

    /// Throws unless the region is inside.
    void check(const Region& region) const;
    /// Throws once it is destroyed.
    [[nodiscard]] WGPUTextureImpl* handle() const;
    void prepare() override { (void)handle(); }

private:
    TextureDescriptor shape_;
    Owned<WGPUTextureImpl> texture_;
};

struct TextureViewDescriptor {
    std::string label;
    std::uint32_t format = 0, dimension = 0, aspect = 0;
    std::uint32_t base_mip_level = 0, mip_level_count = whole_count;
    std::uint32_t base_array_layer = 0, array_layer_count = whole_count;
};

struct TextureView final : Resource {
    TextureView(const std::shared_ptr<Texture>& of, const TextureViewDescriptor& descriptor);

    std::shared_ptr<Texture> texture;
    Owned<WGPUTextureViewImpl> handle;
};

struct SamplerDescriptor {
    std::string label;
    std::uint32_t address_mode_u = 0, address_mode_v = 0, address_mode_w = 0;
    std::uint32_t mag_filter = 0, min_filter = 0, mipmap_filter = 0;
    double lod_min_clamp = 0, lod_max_clamp = 32;
    std::uint32_t compare = 0, max_anisotropy = 1;
};

struct Sampler final : Resource {
    Sampler(const SharedContext& context, const SamplerDescriptor& descriptor);

    Owned<WGPUSamplerImpl> handle;
};

} // namespace molt::gpu::direct
