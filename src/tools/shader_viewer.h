#pragma once

#include "runtime/game.h"

#include <memory>

namespace molt {
class Engine;
}

namespace molt::tools {

[[nodiscard]] bool is_shader(std::string_view path);

/// Draws the shader at `path` over the whole window, with stand-ins for all that it would be given.
[[nodiscard]] std::unique_ptr<Game> make_shader_viewer(Engine& engine, std::string path);

} // namespace molt::tools
