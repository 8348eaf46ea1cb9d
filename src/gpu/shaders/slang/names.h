#pragma once

#include "gpu/shaders/unit.h"

#include <set>

namespace molt::gpu::slang {

/// Turns what slangc's WGSL declares back into what the user's Slang did. `words` are those of that source.
void restore_declarations(Unit& unit, const std::set<std::string>& words);

/// An output of a vertex stage, or an input of a fragment stage.
struct Semantic {
    std::string variable;
    std::string name; ///< In capitals and with its index, as "TEXCOORD0"; empty if it has none.
};

/// Those of each entry point, in the order of slangc's modules.
[[nodiscard]] std::vector<std::vector<Semantic>> read_semantics(std::string_view reflection);

/// Whether slangc's `name` is one that it would make of the user's `variable`.
[[nodiscard]] bool stands_for(std::string_view name, const std::string& variable);

} // namespace molt::gpu::slang
