#pragma once

#include "lua/reload/merge.h"

namespace molt::lua {

/// The old code that a swap had to leave in place.
struct Leftovers {
    struct Stuck {
        std::string path, reason;

        friend auto operator<=>(const Stuck&, const Stuck&) = default;
    };

    std::set<Stuck> closures;
    std::vector<lua_State*> coroutines; ///< Suspended inside a function that was edited.
    std::set<std::uint32_t> versions;
};

/// Walks the whole heap, to finish a reload: wherever a forwarded object is stored it is replaced, and
/// every closure of an outdated function is made again on the new code, with the variables that it had.
/// `file_locals` has the cell of each file-level local, by key. This can't be undone, and can't fail.
[[nodiscard]] Leftovers swap_code(Transaction& transaction,
                                  const std::map<std::string_view, Value>& file_locals);

} // namespace molt::lua
