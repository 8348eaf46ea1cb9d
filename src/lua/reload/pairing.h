#pragma once

#include "lua/reload/version.h"

namespace molt::lua {

/// What became of a function in a later version of its file.
struct Fate {
    enum class Kind { Paired, Removed, Ambiguous };

    Kind kind = Kind::Removed;
    std::size_t function = 0; ///< In the later version, if it is paired.
};

/// The fate of each function of `before`. They pair by text, then by name and place, and never by guess.
[[nodiscard]] std::vector<Fate> pair_functions(const Version& before, const Version& after);

} // namespace molt::lua
