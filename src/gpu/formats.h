#pragma once

#include "gpu/pipeline.h"
#include "gpu/webgpu_api.h"

namespace molt::gpu {

inline WGPUTextureFormat to_wgpu(Format format) {
    switch (format) {
    case Format::Bgra8: return WGPUTextureFormat_BGRA8Unorm;
    case Format::Rgba8Srgb: return WGPUTextureFormat_RGBA8UnormSrgb;
    case Format::Bgra8Srgb: return WGPUTextureFormat_BGRA8UnormSrgb;
    default: return WGPUTextureFormat_RGBA8Unorm;
    }
}

} // namespace molt::gpu
