#pragma once

// Scripts' choices as WebGPU has them. Only this folder's sources include it.

#include "gpu/direct/texture.h"
#include "gpu/webgpu_api.h"

#include <algorithm>

namespace molt::gpu::direct {

template <class Enum>
[[nodiscard]] Enum as(Choice choice, std::uint32_t value) {
    return static_cast<Enum>(native(choice, value));
}

/// The same where WebGPU is to be told that it is undefined.
template <class Enum>
[[nodiscard]] Enum as_given(Choice choice, std::uint32_t value) {
    return static_cast<Enum>(value == 0 ? 0 : native(choice, value));
}

/// Throws unless the region is inside.
[[nodiscard]] inline WGPUTexelCopyTextureInfo start_of(const Texture& texture, const Region& region) {
    texture.check(region);
    return {texture.handle(), region.mip, {region.x, region.y, 0}, WGPUTextureAspect_All};
}

[[nodiscard]] inline WGPUExtent3D extent_of(const Region& region) {
    return {region.width, region.height, region.layers};
}

} // namespace molt::gpu::direct
