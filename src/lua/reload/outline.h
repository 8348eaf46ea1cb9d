#pragma once

#include "lua/tokens.h"

#include <cstdint>
#include <string>

namespace molt::lua {

/// A chunk with probes calls this upvalue with closures that capture its file-level locals. Nothing else
/// could reach a local once the chunk has returned.
inline constexpr std::string_view keeper_name = "__molt_keep";

/// `source` with probes added, on the lines that it already has.
[[nodiscard]] std::string add_probes(std::string_view source);

/// A function as it is written.
struct FunctionText {
    /// What it is declared as or assigned to, like "Enemy.update". Failing that, the words before it.
    std::string label;
    bool named = false; ///< Whether the label is a real name.
    bool probe = false;
    std::vector<std::uint32_t> tokens; ///< Hashes, from its parameters to its end. Comments don't count.
};

/// The functions in `source`, in the order that they start.
[[nodiscard]] std::vector<FunctionText> outline(std::string_view source);

} // namespace molt::lua
