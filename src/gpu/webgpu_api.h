#pragma once

// The only place that includes WebGPU's headers. Only this folder's sources include it.

#include <string>
#include <string_view>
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

} // namespace molt::gpu
