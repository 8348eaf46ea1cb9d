#pragma once

// slangc's results as a packed game keeps them, under .molt/slang/. They are a part of the pack's format.

#include "gpu/shaders/slang/slangc.h"

#include <optional>

namespace molt {
class Files;
}

namespace molt::gpu::slang {

/// The path and content of the file that keeps `output`.
[[nodiscard]] std::pair<std::string, std::string> as_precompiled(const Sources& sources,
                                                                 const Output& output);

/// What the game has kept for exactly these sources. Throws if there is nothing and the running program is a
/// packed game's, which never runs slangc.
[[nodiscard]] std::optional<Output> find_precompiled(const Files& game, const Sources& sources);

} // namespace molt::gpu::slang
