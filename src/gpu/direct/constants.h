#pragma once

// The numbers by which scripts choose things. They are those of webgpu.h 1.0, whichever header Molt is built
// with.

#include "core/function_ref.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace molt::gpu::direct {

enum class Choice {
    BufferUsage,
    TextureUsage,
    ShaderStage,
    ColorWriteMask,
    LoadOp,
    StoreOp,
    IndexFormat,
    VertexFormat,
    VertexStepMode,
    TextureFormat,
    TextureDimension,
    TextureAspect,
    TextureViewDimension,
    TextureSampleType,
    SamplerBindingType,
    PrimitiveTopology,
    CompareFunction,
    StencilOperation,
    CullMode,
    FrontFace,
    BlendOperation,
    BlendFactor,
    FilterMode,
    MipmapFilterMode,
    AddressMode,
    QueryType,
};

inline constexpr std::uint32_t map_read = 1, map_write = 2;
inline constexpr std::uint32_t load_op_clear = 2, store_op_store = 1, render_attachment = 16;
inline constexpr std::uint32_t rgba8_unorm = 22, depth24_plus_stencil8 = 47;
/// A size that means all the rest, and the same for a count of mips or layers.
inline constexpr std::uint64_t whole_size = UINT64_MAX;
inline constexpr std::uint32_t whole_count = UINT32_MAX;

void each_constant(
    FunctionRef<void(const std::string& name, std::string_view doc, std::uint32_t value)> visit);

/// What the header that Molt is built with has for a script's number. One that is undefined gives its
/// choice's default. Throws, with the valid names, if there is no such constant or default.
[[nodiscard]] std::uint32_t native(Choice choice, std::uint32_t value);

struct TexelInfo {
    std::uint32_t bytes = 0;
    bool depth = false, stencil = false;
};

/// Throws as `native` does.
[[nodiscard]] TexelInfo texel_info(std::uint32_t format);

} // namespace molt::gpu::direct
