#pragma once

#include "gpu/shaders/unit.h"

#include <set>

namespace molt::gpu::slang {

/// Turns what slangc's WGSL declares back into what the user's Slang did. `words` are those of that source.
void restore_declarations(Unit& unit, const std::set<std::string>& words);

} // namespace molt::gpu::slang
