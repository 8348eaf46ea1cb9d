#pragma once

// A file's key says how it was opened. By it a reload knows a top level's file for the one that is open
// already. It is the first user value, which the engine's other objects don't have.

#include "lua/stack.h"

#include <optional>
#include <string_view>

namespace molt::lua {

/// For the file on top of the stack.
inline void set_file_key(lua_State* L, std::string_view key) {
    push(L, key);
    lua_setiuservalue(L, -2, 1);
}

/// The key of the userdata at `index`, which owns the text. Pipes and the standard streams have none.
inline std::optional<std::string_view> file_key(lua_State* L, int index) {
    const StackGuard guard(L);
    if (lua_getiuservalue(L, index, 1) != LUA_TSTRING) return std::nullopt;
    return view(L, -1);
}

} // namespace molt::lua
