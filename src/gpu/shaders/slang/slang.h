#pragma once

#include "gpu/shaders/unit.h"

#include <map>
#include <span>

namespace molt {
class Files;
}

namespace molt::gpu {
class Device;
class ShaderFiles;
} // namespace molt::gpu

namespace molt::gpu::slang {

/// A module of WGSL for each function that is marked `[shader("...")]`. The stages' varyings meet by
/// semantic.
[[nodiscard]] std::vector<Unit> compile(Device& device, const ShaderFiles& files,
                                        std::span<const std::string> paths);

/// The files, by path, that let a game do without slangc for the shaders at `paths`. Throws if one of those
/// doesn't compile.
[[nodiscard]] std::map<std::string, std::string> precompile(const Files& game,
                                                            std::span<const std::string> paths);

} // namespace molt::gpu::slang
