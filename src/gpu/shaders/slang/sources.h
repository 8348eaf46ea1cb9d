#pragma once

#include "gpu/shaders/slang/slangc.h"

#include <set>

namespace molt::gpu {
class ShaderFiles;
}

namespace molt::gpu::slang {

/// `path`, and whatever of the game's files it may import or include. One that is missing is left for slangc
/// to report, since an #if may hide it.
[[nodiscard]] Sources gather_sources(const ShaderFiles& files, const std::string& path);

/// Every name that the user wrote, among other things.
[[nodiscard]] std::set<std::string> words_in(const Sources& sources);

} // namespace molt::gpu::slang
