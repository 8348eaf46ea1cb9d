#pragma once

#include "core/log.h"
#include "tools/game_location.h"

namespace molt::tools {

/// `molt pack`: makes `output`, a folder or a .tar.gz, from which the game runs on a machine without Molt.
/// It runs the game's top level. If it throws, `output` is as it was.
void pack(GameLocation game, const std::filesystem::path& output, const Log& log);

} // namespace molt::tools
