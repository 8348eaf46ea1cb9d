#pragma once

#include "gpu/shaders/unit.h"

#include <span>

namespace molt::gpu {
class Device;
class ShaderFiles;
} // namespace molt::gpu

namespace molt::gpu::glsl {

/// Links the files as one program, and gives a module for each stage. `others` are the entry points of files
/// in other languages that go with them.
[[nodiscard]] std::vector<Unit> compile(Device& device, const ShaderFiles& files,
                                        std::span<const std::string> paths,
                                        std::span<const EntryPoint> others);

} // namespace molt::gpu::glsl
