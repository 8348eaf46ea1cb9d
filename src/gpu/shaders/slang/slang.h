#pragma once

#include "gpu/shaders/unit.h"

namespace molt::gpu {
class Device;
class ShaderFiles;
} // namespace molt::gpu

namespace molt::gpu::slang {

/// A module of WGSL for each function that is marked `[shader("...")]`.
[[nodiscard]] std::vector<Unit> compile(Device& device, const ShaderFiles& files, const std::string& path);

} // namespace molt::gpu::slang
