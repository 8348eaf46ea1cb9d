#pragma once

#include "runtime/game.h"

#include <memory>

namespace molt {
class Engine;
}

namespace molt::tools {

/// `molt view`: shows the image or shader at `path` in the engine's files, and follows its saves.
[[nodiscard]] std::unique_ptr<Game> make_viewer(Engine& engine, std::string path);

} // namespace molt::tools
