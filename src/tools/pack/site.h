#pragma once

#include "core/log.h"

#include <filesystem>
#include <string>

namespace molt::tools {

/// `molt pack --web`: makes `output`, a folder or a .zip of static files that play the game at `path` in a
/// browser. It runs the game's top level. If it throws, `output` is as it was.
void pack_site(const std::string& path, const std::filesystem::path& output, const Log& log);

} // namespace molt::tools
