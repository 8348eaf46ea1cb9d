#pragma once

#include "gpu/shaders/unit.h"

#include <span>

namespace molt::gpu {
class Device;
class ShaderFiles;
} // namespace molt::gpu

namespace molt::gpu::slang {

/// A module of WGSL for each function that is marked `[shader("...")]`. The stages' varyings meet by
/// semantic.
[[nodiscard]] std::vector<Unit> compile(Device& device, const ShaderFiles& files,
                                        std::span<const std::string> paths);

} // namespace molt::gpu::slang
