#pragma once

#include "gpu/shaders/shader_code.h"

#include <memory>
#include <set>
#include <span>
#include <string_view>

namespace molt {
class Files;
}

namespace molt::gpu {

class Device;

/// Turns a game's WGSL, GLSL and Slang files into code that WebGPU has accepted.
class ShaderCompiler {
public:
    explicit ShaderCompiler(const Files& files);
    ~ShaderCompiler();

    /// Compiles one file, or a vertex and a fragment file together. The paths are normalised. A failure is an
    /// `Error` that starts with the user's file and line. Either way `asked_for` gains every file that was
    /// read or looked for, since a change to any of them calls for compiling again.
    [[nodiscard]] ShaderCode compile(Device& device, std::span<const std::string> paths,
                                     std::set<std::string>& asked_for);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Reads the declarations of the engine's own WGSL, which has no includes and is taken to be valid.
[[nodiscard]] ShaderCode builtin_shader(std::string_view name, std::string_view wgsl);

// For `molt doctor`. Each throws the error that a shader in its language would get.
void check_glsl_module();
[[nodiscard]] std::string slangc_path();

} // namespace molt::gpu
