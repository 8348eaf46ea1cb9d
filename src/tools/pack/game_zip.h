#pragma once

#include "core/function_ref.h"
#include "core/log.h"
#include "files/files.h"
#include "tools/game_location.h"
#include "tools/pack/output.h"

#include <set>

namespace molt::tools {

/// The game.zip of a pack, of either kind.
struct GameZip {
    std::filesystem::path file; ///< In the output's scratch folder.
    Settings settings;
    std::set<std::string> modules; ///< Those that it is seen to need, and those that it asks for.
};

/// Checks the game's files, lets `convert` add to them or refuse them, zips them, and runs the top level.
[[nodiscard]] GameZip zip_game(GameLocation game, const Output& output,
                               FunctionRef<void(const Files&, Items&)> convert, const Log& log);

/// Compiles the Slang among `items` into files under .molt/, and returns the paths of its sources.
std::vector<std::string> add_precompiled_slang(const Files& files, Items& items);

} // namespace molt::tools
