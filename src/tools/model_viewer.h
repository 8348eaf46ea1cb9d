#pragma once

#include "runtime/game.h"

#include <memory>

namespace molt {
class Engine;
}

namespace molt::tools {

/// Shows the model at `path`, framed, lit and animated. Null if the path isn't that of a model.
[[nodiscard]] std::unique_ptr<Game> make_model_viewer(Engine& engine, const std::string& path);

} // namespace molt::tools
