#pragma once

#include "api/gpu_options.h"
#include "draw/effects.h"

namespace molt::api {

/// The game's effects, with their inputs brought up to date.
[[nodiscard]] Effects& effects(Engine& engine);

} // namespace molt::api
