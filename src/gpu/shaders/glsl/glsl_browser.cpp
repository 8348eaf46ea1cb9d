// A browser takes only WGSL, and nothing turns GLSL into that there.

#include "core/error.h"
#include "gpu/shaders/glsl/glsl.h"
#include "gpu/shaders/glsl/glslang.h"

namespace molt::gpu::glsl {
namespace {

constexpr std::string_view refusal = "GLSL doesn't work in a browser; write the shader in WGSL or Slang";

} // namespace

std::vector<Unit> compile(Device&, const ShaderFiles&, std::span<const std::string> paths,
                          std::span<const EntryPoint>) {
    fail("{}: {}", paths.front(), refusal);
}

void load_glslang() {
    fail("{}", refusal);
}

} // namespace molt::gpu::glsl
