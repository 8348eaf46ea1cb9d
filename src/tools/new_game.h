#pragma once

#include <filesystem>

namespace molt::tools {

/// Makes `folder` a small game with editor stubs. Throws rather than overwrite anything.
void new_game(const std::filesystem::path& folder);
/// The same in Haxe, with a copy of the externs for editors.
void new_haxe_game(const std::filesystem::path& folder);

} // namespace molt::tools
