#pragma once

#include "gpu/direct/buffer.h"
#include "gpu/direct/texture.h"

#include <set>
#include <vector>

namespace molt::gpu::direct {

inline constexpr std::uint32_t max_bind_groups = 8;

struct BindGroupLayoutDescriptor {
    enum class Kind { Uniform, Storage, ReadOnlyStorage, Texture, Sampler };
    struct Entry {
        Kind kind = Kind::Uniform;
        std::uint32_t binding = 0, visibility = 0;
        std::uint32_t type = 0; ///< Of a texture's samples, or of a sampler.
        std::uint32_t view_dimension = 0;
    };

    std::string label;
    std::vector<Entry> entries;
};

struct BindGroupLayout final : Resource {
    BindGroupLayout(const SharedContext& context, const BindGroupLayoutDescriptor& descriptor);
    /// With no handle yet.
    using Resource::Resource;

    Owned<WGPUBindGroupLayoutImpl> handle;
    std::set<std::uint32_t> storage_textures; ///< The bindings of those.
};

struct PipelineLayoutDescriptor {
    std::string label;
    std::uint32_t immediate_size = 0;
    std::vector<std::shared_ptr<BindGroupLayout>> layouts;
};

struct PipelineLayout final : Resource {
    PipelineLayout(const SharedContext& context, const PipelineLayoutDescriptor& descriptor);

    Owned<WGPUPipelineLayoutImpl> handle;
};

struct BindGroupDescriptor {
    /// It has one of the three.
    struct Entry {
        std::uint32_t binding = 0;
        std::shared_ptr<Buffer> buffer;
        std::uint64_t offset = 0, size = whole_size;
        std::shared_ptr<TextureView> view;
        std::shared_ptr<Sampler> sampler;
    };

    std::string label;
    std::shared_ptr<BindGroupLayout> layout;
    std::vector<Entry> entries;
};

struct BindGroup final : Resource {
    BindGroup(const SharedContext& context, const BindGroupDescriptor& descriptor);

    Owned<WGPUBindGroupImpl> handle;
    Uses uses;
};

} // namespace molt::gpu::direct
