#pragma once

// The only place that includes WebGPU's headers. Only this folder's sources include it.
//
// Emscripten's header is older than wgpu-native's. Where they differ only in spelling, this file makes them
// alike. Calls that work in another way are in driver.h.

#include <span>
#include <string>
#include <string_view>

#ifdef __EMSCRIPTEN__

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <webgpu/webgpu.h>

using WGPUTexelCopyBufferInfo = WGPUImageCopyBuffer;
using WGPUTexelCopyBufferLayout = WGPUTextureDataLayout;
using WGPUTexelCopyTextureInfo = WGPUImageCopyTexture;
inline constexpr WGPUBool WGPUOptionalBool_False = 0, WGPUOptionalBool_True = 1;

namespace molt::gpu {

inline const char* to_wgpu(const std::string& text) {
    return text.c_str();
}
const char* to_wgpu(std::string&&) = delete;

/// JavaScript would throw, through the engine, for a number that isn't finite.
inline double clear_channel(float value) {
    return std::isnan(value) ? 0 : std::clamp(value, -FLT_MAX, FLT_MAX);
}

} // namespace molt::gpu

#else

#include <webgpu.h>
#include <wgpu.h>

namespace molt::gpu {

inline WGPUStringView to_wgpu(std::string_view text) {
    return {text.data(), text.size()};
}

inline std::string from_wgpu(WGPUStringView text) {
    if (!text.data) return {};
    return text.length == WGPU_STRLEN ? std::string(text.data) : std::string(text.data, text.length);
}

inline double clear_channel(float value) {
    return value;
}

} // namespace molt::gpu

#endif

namespace molt::gpu {

using TextureUsages = decltype(WGPUTextureDescriptor::usage);

/// The two headers have its fields in different orders.
inline WGPUVertexBufferLayout vertex_buffer(bool per_instance, std::size_t stride,
                                            std::span<const WGPUVertexAttribute> attributes) {
    WGPUVertexBufferLayout layout{.stepMode =
                                      per_instance ? WGPUVertexStepMode_Instance : WGPUVertexStepMode_Vertex,
                                  .attributeCount = attributes.size(),
                                  .attributes = attributes.data()};
    layout.arrayStride = stride;
    return layout;
}

} // namespace molt::gpu
