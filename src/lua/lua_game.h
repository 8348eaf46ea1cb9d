#pragma once

#include "lua/app.h"
#include "runtime/game.h"

#include <memory>

namespace molt {
class Engine;
}

namespace molt::lua {

struct Trial;

/// The game whose main script is at `main_path` in the engine's files.
/// `default_id` names its data folder unless it has an `id` of its own. A `trial` is a test to run in it.
[[nodiscard]] std::unique_ptr<Game> make_game(Engine& engine, std::string main_path, std::string default_id,
                                              Trial* trial = nullptr, const AppFunctions* app = nullptr);

} // namespace molt::lua
