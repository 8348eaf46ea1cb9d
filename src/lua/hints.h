#pragma once

// Advice on the slips that Lua's own errors describe badly, or that raise none. Each hint goes on the end of
// a message, and is "" where there is nothing to add.

#include "lua/stack.h"

#include <vector>

namespace molt::lua {

/// For Lua's error about a missing value, where the script seems to have meant a module or a call.
[[nodiscard]] std::string api_hint(lua_State* L, std::string_view message);

/// For a bad argument of the running C function, which is no method.
[[nodiscard]] std::string_view colon_hint(lua_State* L);

/// For a call's complaint about a path in the place of a resource.
[[nodiscard]] std::string_view loader_hint(std::string_view problem);

struct Slip {
    int line = 0;
    std::string text;
};

/// The callbacks in a game's main file that Molt will never call, or not as they expect.
[[nodiscard]] std::vector<Slip> callback_slips(std::string_view source, bool returned_a_table);

} // namespace molt::lua
