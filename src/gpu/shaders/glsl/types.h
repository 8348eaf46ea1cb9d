#pragma once

#include "gpu/shaders/glsl/spirv.h"
#include "gpu/shaders/shader_code.h"
#include "gpu/shaders/shader_text.h"

namespace molt::gpu::glsl {

/// How a block lies in its buffer. An error is put at `line`.
[[nodiscard]] DataType layout(const Spirv& spirv, const Instruction& block, const ShaderText& text, int line);

/// Lays out as many of `numbers` as `type` holds, and takes them off its front.
void write_numbers(std::span<const Word>& numbers, const DataType& type, std::span<std::byte> bytes);

/// As WGSL names it, or "" if WebGPU can't store to it.
[[nodiscard]] std::string_view format_name(spv::ImageFormat format);

} // namespace molt::gpu::glsl
