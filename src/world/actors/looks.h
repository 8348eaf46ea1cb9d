#pragma once

#include "world/actors/painter.h"

namespace molt::world {

/// Turns the Renderables on those Transforms into quads, one each, and leaves out those that can't be seen.
void draw_looks(const Stage& stage, Canvas& canvas, const View& view, std::span<const Index> slots);

} // namespace molt::world
