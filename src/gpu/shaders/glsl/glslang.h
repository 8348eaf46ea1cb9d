#pragma once

// The two things that the GLSL module does, with its failures as errors at the user's lines.

#include "gpu/shaders/shader_code.h"
#include "gpu/shaders/shader_text.h"

#include <span>

namespace molt::gpu::glsl {

struct StageText {
    Stage stage;
    ShaderText text;
};

/// Throws if the module can't be loaded.
void load_glslang();

/// Expands the macros and includes of `content`, which stands for the file `path`. The result has no comment
/// and no directive but its #extension lines, which come first.
[[nodiscard]] ShaderText preprocess(const ShaderFiles& files, const std::string& path,
                                    std::string_view content, Stage stage, std::string_view defines);

[[nodiscard]] std::vector<std::vector<std::uint32_t>> to_spirv(std::span<const StageText> stages);

} // namespace molt::gpu::glsl
