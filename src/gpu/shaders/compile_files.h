#pragma once

#include "gpu/shaders/shader_code.h"
#include "gpu/shaders/shader_files.h"

#include <span>

namespace molt::gpu {

class Device;

/// `ShaderCompiler::compile`, for a caller that has its own way to find sources.
[[nodiscard]] ShaderCode compile_files(Device& device, const ShaderFiles& files,
                                       std::span<const std::string> paths);

} // namespace molt::gpu
