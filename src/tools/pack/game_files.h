#pragma once

#include "core/log.h"
#include "files/files.h"
#include "tools/pack/item.h"

namespace molt::tools {

/// What goes into the zip of the game that `files` has mounted from `root`: all but hidden files, tests/,
/// `output` and earlier packs. It warns of whatever else can't be packed, such as a link that leaves the
/// game.
[[nodiscard]] Items game_files(const Files& files, const std::filesystem::path& root,
                               const std::filesystem::path& output, const Log& log);

} // namespace molt::tools
