#pragma once

#include "gpu/shaders/unit.h"

namespace molt::gpu {
class Device;
class ShaderText;
} // namespace molt::gpu

namespace molt::gpu::wgsl {

/// What `text` declares, if WebGPU accepts it.
[[nodiscard]] Unit compile(Device& device, const ShaderText& text);

/// The same with no device to ask. What comes of WGSL that isn't valid is an error or nonsense.
[[nodiscard]] Unit read(const ShaderText& text);

} // namespace molt::gpu::wgsl
