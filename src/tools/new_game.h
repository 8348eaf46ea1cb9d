#pragma once

#include <filesystem>

namespace molt::tools {

/// Makes `folder` a small game with editor stubs. Throws rather than overwrite anything.
void new_game(const std::filesystem::path& folder);

} // namespace molt::tools
